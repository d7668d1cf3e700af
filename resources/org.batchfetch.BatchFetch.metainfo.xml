<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.batchfetch.BatchFetch</id>
  <name>BatchFetch</name>
  <summary>Fetch a list of URLs and export the results</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Paste URLs, press Fetch, and get one row for each, in the order given and within the time allowed.
      BatchFetch reads plain lists, spreadsheets and sitemaps, checks redirect maps, and exports a workbook or CSV with
      your own columns beside the results.
    </p>
  </description>
  <launchable type="desktop-id">org.batchfetch.BatchFetch.desktop</launchable>
  <provides>
    <binary>batchfetch</binary>
    <mediatype>application/x-batchfetch</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2026-12-29"/>
    <release version="1.1.0" date="2026-12-29"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
