"""What happens in LegoVerse: the catalogue, armies, battles and veterans."""
