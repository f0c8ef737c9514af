<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="32" tileheight="32" tilecount="12" columns="6">
 <image source="tiles.png" width="192" height="64"/>
 <tile id="2">
  <properties>
   <property name="push" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="door" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="door" type="bool" value="true"/>
   <property name="key" value="gold"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="glass" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="low" type="float" value="0.125"/>
  </properties>
 </tile>
 <tile id="10" type="obstacle"/>
 <tile id="11" type="prop"/>
</tileset>
