"""Rule data and art."""
