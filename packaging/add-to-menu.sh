#!/bin/sh
# Puts Tiltyard in this user's applications menu. Run it again after moving the folder.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/tiltyard.svg" "$data/icons/hicolor/scalable/apps/"

# A desktop entry escapes twice: once for the quotes, and once as any of its values does.
program=$(printf '%s' "$here/tiltyard" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/tiltyard.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/tiltyard.desktop"
echo "Tiltyard is in the applications menu."
