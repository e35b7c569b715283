"""What scripts/bundle.py gives to PyInstaller."""
