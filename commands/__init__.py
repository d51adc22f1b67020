"""What may happen: commands, the rules that decide them, and corrections."""
