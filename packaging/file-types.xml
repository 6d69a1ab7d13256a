<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zx81-tape">
    <comment>ZX81 tape</comment>
    <icon name="zeddy"/>
    <glob pattern="*.p"/>
    <glob pattern="*.81"/>
    <glob pattern="*.p81"/>
    <glob pattern="*.t81"/>
    <!-- Pascal has *.p too. A tape starts with a zero, and its display file is at 4000 to 7FFF hex. -->
    <magic priority="20">
      <match type="byte" offset="0" value="0">
        <match type="byte" offset="4" value="0x40" mask="0xC0"/>
      </match>
    </magic>
  </mime-type>
  <!-- The name that ZX Spectrum emulators give the format, so that both are offered. -->
  <mime-type type="application/x-spectrum-tzx">
    <comment>TZX tape</comment>
    <glob pattern="*.tzx"/>
    <magic priority="50">
      <match type="string" offset="0" value="ZXTape!"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-zeddy-snapshot">
    <comment>Zeddy snapshot</comment>
    <icon name="zeddy"/>
    <glob pattern="*.zxs"/>
    <magic priority="50">
      <match type="string" offset="0" value="ZEDDYSNP"/>
    </magic>
  </mime-type>
</mime-info>
