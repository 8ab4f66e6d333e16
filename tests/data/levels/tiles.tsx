<tileset>
 <tile id="0"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="cost" type="float" value="2.5"/></properties></tile>
</tileset>
