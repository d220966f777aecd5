"""A chat model that runs in this process, on OpenVINO."""
