#!/bin/sh
# Puts Cubecade in this user's applications menu. With --remove, takes it out. Saves are left alone.
set -eu
cd "$(dirname "$0")"

data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/cubecade
icon=$data/icons/hicolor/512x512/apps/cubecade.png
entry=$data/applications/cubecade.desktop

if [ "${1:-}" = --remove ]; then
  rm -f "$program" "$icon" "$entry"
  echo "Cubecade is out of the menu."
  exit
fi
install -D -m 755 cubecade "$program"
install -D -m 644 cubecade.png "$icon"
install -D -m 644 /dev/null "$entry"
# The desktop's PATH may lack that folder, so the entry has the whole path, in its own quoting.
quoted=$(printf %s "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/&&/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' cubecade.desktop
  printf 'Exec="%s"\n' "$quoted"
} >"$entry"
echo "Cubecade is in the menu."
