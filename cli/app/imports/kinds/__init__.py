"""What each kind of spreadsheet holds, and the commands that its rows stand for."""
