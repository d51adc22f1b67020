"""What happens in Block Runners: levels, attempts and contests."""
