#!/bin/sh
# Puts Deckplan in this user's menu, and lets it open packs and scenarios. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages"
cat > "$data/applications/deckplan.desktop" <<END
[Desktop Entry]
Type=Application
Name=Deckplan
Comment=Design and balance scenarios for Intruder and Stealers
Exec="$here/deckplan" %F
Icon=$here/deckplan.png
Categories=Game;BoardGame;
MimeType=application/x-deckpack;application/json;
END
cat > "$data/mime/packages/deckplan.xml" <<END
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-deckpack">
    <comment>Deckplan pack</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.deckpack"/>
  </mime-type>
</mime-info>
END
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Deckplan is in your menu."
