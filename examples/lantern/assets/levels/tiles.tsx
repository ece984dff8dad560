<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="tiles.png" width="256" height="176"/>
 <tile id="51"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="52"><properties><property name="sensor" type="bool" value="true"/><property name="user" type="int" value="1"/></properties><objectgroup draworder="index"><object id="1" x="2" y="9" width="12" height="7"/></objectgroup></tile>
 <tile id="53"><animation><frame tileid="53" duration="180"/><frame tileid="54" duration="180"/><frame tileid="55" duration="180"/><frame tileid="56" duration="180"/></animation></tile>
</tileset>
