<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="64" tileheight="64" tilecount="7" columns="7">
 <image source="tiles.png" width="448" height="64"/>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="64">
    <polygon points="0,0 64,0 64,-64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="64">
    <polygon points="0,0 64,0 0,-64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
