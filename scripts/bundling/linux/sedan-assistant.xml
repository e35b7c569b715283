<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sedan-game">
    <comment>Sedan Assistant game</comment>
    <icon name="sedan-assistant"/>
    <glob pattern="*.sedan"/>
  </mime-type>
</mime-info>
