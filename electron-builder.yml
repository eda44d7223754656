appId: app.assay.workbench
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets
icon: assets/icon.png

# Everything is bundled, so no package is copied or rebuilt.
files:
  - dist/electron
  - dist/preload
  - dist/renderer
  - LICENSE
  - "!node_modules/**"
npmRebuild: false
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping fuses breaks the signature without which Apple silicon won't start the app.
  resetAdHocDarwinSignature: true

mac:
  target: dmg
  category: public.app-category.productivity
  fileAssociations: &data-files
    - { ext: csv, mimeType: text/csv, role: Viewer, rank: Alternate }
    - { ext: tsv, mimeType: text/tab-separated-values, role: Viewer, rank: Alternate }
    - { ext: txt, mimeType: text/plain, role: Viewer, rank: Alternate }
    - {
        ext: xlsx,
        mimeType: application/vnd.openxmlformats-officedocument.spreadsheetml.sheet,
        role: Viewer,
        rank: Alternate,
      }
    - { ext: xls, mimeType: application/vnd.ms-excel, role: Viewer, rank: Alternate }
    - { ext: ods, mimeType: application/vnd.oasis.opendocument.spreadsheet, role: Viewer, rank: Alternate }
    - { ext: parquet, mimeType: application/vnd.apache.parquet, role: Viewer, rank: Alternate }
    - { ext: json, mimeType: application/json, role: Viewer, rank: Alternate }
    - { ext: jsonl, mimeType: application/jsonl, role: Viewer, rank: Alternate }

win:
  target: nsis
nsis:
  oneClick: false
  include: electron/installer.nsh

linux:
  target: AppImage
  category: Office
  fileAssociations: *data-files
  # `assay` is the command line.
  executableName: assay-desktop
  syncDesktopName: true
appImage:
  # Left out, the desktop entry starts the app with --no-sandbox.
  executableArgs: []
