"""Drawing: card art and PDF."""
