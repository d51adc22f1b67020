"""Views and reports on Block Runners."""

SECRETS = ".attempts:secret_moves"
