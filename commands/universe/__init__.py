"""The rules of Abe's Block Universe, a folder for each chapter."""

CHAPTERS = ".course:WEEKS"
