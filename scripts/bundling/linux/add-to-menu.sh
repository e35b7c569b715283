#!/bin/sh
# Puts the app in this user's menu, and has it open .sedan files. Run it again if the folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/mime/packages" "$share/icons/hicolor/scalable/apps"
cp "$here/sedan-assistant.xml" "$share/mime/packages/"
cp "$here/sedan-assistant.svg" "$share/icons/hicolor/scalable/apps/"
# A desktop entry escapes a quoted path twice over.
program=$(printf '%s' "$here/sedan-assistant" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
  grep -v '^Exec=' "$here/sedan-assistant.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$share/applications/sedan-assistant.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "Sedan Assistant is in your menu."
