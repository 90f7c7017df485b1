"""QQ through a personal account: everything that does not depend on the gateway's protocol."""
