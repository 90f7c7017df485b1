services:
  moonwarden:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    ports:
      - "127.0.0.1:8080:8080" # A OneBot gateway dials this.
      - "127.0.0.1:8765:8765" # The site.
    extra_hosts:
      - "host.docker.internal:host-gateway" # For a Milky gateway on the host.
    volumes:
      - data:/data

volumes:
  data:
