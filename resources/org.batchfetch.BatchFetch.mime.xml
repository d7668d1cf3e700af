<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-batchfetch">
    <comment>BatchFetch runs</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="batchfetch"/>
    <glob pattern="*.batchfetch"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="BFch"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
