<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-driftmap">
    <comment>Driftmap project</comment>
    <sub-class-of type="application/json"/>
    <icon name="driftmap"/>
    <glob pattern="*.driftmap"/>
  </mime-type>
</mime-info>
