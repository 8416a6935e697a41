; The Windows installer, for Inno Setup 6. `python -m tools.bundle` passes Dist.
[Setup]
AppName=Deckplan
AppVerName=Deckplan
DefaultDirName={autopf}\Deckplan
PrivilegesRequired=lowest
ChangesAssociations=yes
OutputDir={#Dist}
OutputBaseFilename=deckplan-setup

[Files]
Source: "{#Dist}\deckplan\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Deckplan"; Filename: "{app}\deckplan-window.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\Deckplan.File"; ValueType: string; ValueData: "Deckplan file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Deckplan.File\DefaultIcon"; ValueType: string; ValueData: "{app}\deckplan-window.exe,0"
Root: HKA; Subkey: "Software\Classes\Deckplan.File\shell\open\command"; ValueType: string; ValueData: """{app}\deckplan-window.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.deckpack"; ValueType: string; ValueData: "Deckplan.File"; Flags: uninsdeletekey
; Other programs use .json too, so Deckplan only joins "Open with".
Root: HKA; Subkey: "Software\Classes\.json\OpenWithProgids"; ValueType: string; ValueName: "Deckplan.File"; Flags: uninsdeletevalue
