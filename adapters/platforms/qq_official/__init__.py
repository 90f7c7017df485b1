"""The official QQ bot API, on nonebot's QQ adapter. Its ids are opaque, so it shares no account with the gateways."""
