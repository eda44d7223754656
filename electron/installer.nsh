; Lists Assay under "Open with" on Windows. electron-builder's own associations would
; also make it the default program, taking .xlsx from Excel and .txt from Notepad.

!macro forEachExtension ACTION
  !insertmacro ${ACTION} csv
  !insertmacro ${ACTION} tsv
  !insertmacro ${ACTION} txt
  !insertmacro ${ACTION} xlsx
  !insertmacro ${ACTION} xls
  !insertmacro ${ACTION} ods
  !insertmacro ${ACTION} parquet
  !insertmacro ${ACTION} json
  !insertmacro ${ACTION} jsonl
!macroend

!macro offerAssay EXTENSION
  WriteRegStr SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Assay.Data" ""
!macroend

!macro withdrawAssay EXTENSION
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Assay.Data"
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Assay.Data\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  !insertmacro forEachExtension offerAssay
!macroend

!macro customUnInstall
  !insertmacro forEachExtension withdrawAssay
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Assay.Data"
!macroend
