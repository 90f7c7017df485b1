"""What `moonwarden doctor` checks. It sends no message, and is safe beside a running bot."""
