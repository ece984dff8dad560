#include "modules/assets/samples.h"

static const char tmx[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'\n"
    "     backgroundcolor='#80102030' parallaxoriginx='4.5' novelty='1'>\n"
    " <editorsettings><chunksize width='x'/></editorsettings>\n"
    " <properties>\n"
    "  <property name='boss' type='object' value='2'/>\n"
    "  <property name='dark' type='bool' value='true'/>\n"
    "  <property name='fog' type='color' value='#40ff8000'/>\n"
    "  <property name='gravity' type='float' value='-9.81'/>\n"
    "  <property name='lives' type='int' value='-3'/>\n"
    "  <property name='loot' type='list'><item type='int' value='5'/>\n"
    "   <item type='list'><item value='gem'/></item></property>\n"
    "  <property name='music' type='file' value='../sound/town.ogg'/>\n"
    "  <property name='sign'>Caf&#233; &amp; 🦊\nopen</property>\n"
    "  <property name='wind' type='class' propertytype='Wind'><properties>\n"
    "   <property name='speed' type='float' value='2.5'/></properties></property>\n"
    " </properties>\n"
    " <tileset firstgid='1' source='../sets/ground.tsx'/>\n"
    " <tileset firstgid='20' name='props' objectalignment='center' tilerendersize='grid'\n"
    "          fillmode='preserve-aspect-fit'>\n"
    "  <tile id='9' x='2' y='1' width='4' height='6'><image source='../art/tiles.tga'/></tile>\n"
    "  <tile id='2'><image source='../art/tiles.tga'/></tile>\n"
    " </tileset>\n"
    " <group id='1' name='Town' opacity='0.5' offsetx='1.5' parallaxx='0.5' tintcolor='#ff8080'>\n"
    "  <layer id='2' name='Ground' class='floor' width='3' height='2' opacity='0.5' offsetx='2'\n"
    "         parallaxx='0.5' mode='add'><data "
    "encoding='csv'>\n1,2147483650,0,\n29,22,4\n</data></layer>\n"
    " </group>\n"
    " <imagelayer id='3' name='Sky' visible='0' repeatx='1'><image "
    "source='../art/tiles.tga'/></imagelayer>\n"
    " <objectgroup id='4' name='Things'>\n"
    "  <object id='1' template='../sets/chest.tx' x='8' y='16'>\n"
    "   <properties><property name='gold' type='int' value='50'/></properties></object>\n"
    "  <object id='2' name='boss' class='ogre' x='4' y='2' width='6' height='4' rotation='90'\n"
    "          opacity='0.25'><capsule/></object>\n"
    "  <object id='3' name='path' x='1.25' y='1'><polyline points='0,0 2.5,-1e1'/></object>\n"
    "  <object id='4' name='note' width='9' height='9'><text wrap='1' "
    "halign='right'>Hi</text></object>\n"
    "  <object id='5' name='barrel' gid='1073741853' x='10' y='10' width='8' height='12'/>\n"
    " </objectgroup>\n"
    "</map>\n";

static const char tsx[] =
    "<tileset name='ground' tilewidth='8' tileheight='8' margin='1' spacing='2'>\n"
    " <tileoffset x='0' y='1'/>\n"
    " <image source='../art/tiles.tga' trans='ff00ff'/>\n"
    " <tile id='1' type='wall'><properties><property name='gold' type='int' value='1'/>\n"
    "   <property name='solid' type='bool' value='true'/></properties>\n"
    "  <objectgroup><object id='1' x='1' y='2'><polygon points='0,0 4,0 "
    "0,3'/></object></objectgroup>\n"
    " </tile>\n"
    " <tile id='3'><animation><frame tileid='0' duration='100'/><frame tileid='2' duration='50'/>\n"
    " </animation></tile>\n"
    "</tileset>\n";

static const char tx[] = "<template>\n <tileset firstgid='5' source='ground.tsx'/>\n"
                         " <object name='chest' gid='6' width='16' height='16'><properties>\n"
                         "  <property name='gold' type='int' value='10'/><property name='key' "
                         "type='file' value='key.txt'/>\n"
                         " </properties></object>\n</template>\n";

static const char tmj[] =
    "{'type':'map', 'orientation':'orthogonal', 'width':3, 'height':2, 'tilewidth':8, "
    "'tileheight':8,\n"
    " 'backgroundcolor':'#80102030', 'parallaxoriginx':4.5, 'novelty':[null, {'data':[1, 'x']}],\n"
    " 'properties':[{'name':'boss', 'type':'object', 'value':2}, {'name':'dark', 'type':'bool', "
    "'value':true},\n"
    "  {'name':'fog', 'type':'color', 'value':'#40ff8000'}, {'name':'gravity', 'type':'float', "
    "'value':-9.81},\n"
    "  {'name':'lives', 'type':'int', 'value':-3},\n"
    "  {'name':'loot', 'type':'list', 'value':[{'type':'int', 'value':5},\n"
    "   {'type':'list', 'value':[{'type':'string', 'value':'gem'}]}]},\n"
    "  {'name':'music', 'type':'file', 'value':'../sound/town.ogg'},\n"
    "  {'name':'sign', 'type':'string', 'value':'Caf\\u00e9 & \\ud83e\\udd8a\\nopen'},\n"
    "  {'name':'wind', 'type':'class', 'propertytype':'Wind', 'value':{'speed':2.5}}],\n"
    " 'tilesets':[{'firstgid':1, 'source':'../sets/ground.tsj'},\n"
    "  {'firstgid':20, 'name':'props', 'objectalignment':'center', 'tilerendersize':'grid',\n"
    "   'fillmode':'preserve-aspect-fit', 'tiles':[\n"
    "   {'id':9, 'x':2, 'y':1, 'width':4, 'height':6, 'image':'../art/tiles.tga'},\n"
    "   {'id':2, 'image':'../art/tiles.tga'}]}],\n"
    " 'layers':[{'type':'group', 'id':1, 'name':'Town', 'opacity':0.5, 'offsetx':1.5, "
    "'parallaxx':0.5,\n"
    "   'tintcolor':'#ff8080', 'layers':[{'type':'tilelayer', 'id':2, 'name':'Ground', "
    "'class':'floor',\n"
    "    'width':3, 'height':2, 'opacity':0.5, 'offsetx':2, 'parallaxx':0.5, 'mode':'add',\n"
    "    'data':[1, 2147483650, 0,\n 29, 22, 4.0]}]},\n"
    "  {'type':'imagelayer', 'id':3, 'name':'Sky', 'visible':false, 'repeatx':true, "
    "'image':'../art/tiles.tga'},\n"
    "  {'type':'objectgroup', 'id':4, 'name':'Things', 'objects':[\n"
    "   {'id':1, 'template':'../sets/chest.tj', 'x':8, 'y':16,\n"
    "    'properties':[{'name':'gold', 'type':'int', 'value':50}]},\n"
    "   {'id':2, 'name':'boss', 'type':'ogre', 'x':4, 'y':2, 'width':6, 'height':4, "
    "'rotation':90,\n"
    "    'opacity':0.25, 'capsule':true, 'point':false},\n"
    "   {'id':3, 'name':'path', 'x':1.25, 'y':1, 'polyline':[{'x':0, 'y':0}, {'x':2.5, "
    "'y':-1e1}]},\n"
    "   {'id':4, 'name':'note', 'width':9, 'height':9, 'text':{'text':'Hi', 'wrap':true, "
    "'halign':'right'}},\n"
    "   {'id':5, 'name':'barrel', 'gid':1073741853, 'x':10, 'y':10, 'width':8, 'height':12}]}]}\n";

/* In the form from before Tiled 1.2. */
static const char tsj[] =
    "{'type':'tileset', 'name':'ground', 'tilewidth':8, 'tileheight':8, 'margin':1, 'spacing':2,\n"
    " 'tileoffset':{'x':0, 'y':1}, 'image':'../art/tiles.tga', 'transparentcolor':'#ff00ff',\n"
    " 'tileproperties':{'1':{'gold':1, 'solid':true}},\n"
    " 'tilepropertytypes':{'1':{'gold':'int', 'solid':'bool'}},\n"
    " 'tiles':{'1':{'type':'wall', 'objectgroup':{'objects':[{'id':1, 'x':1, 'y':2,\n"
    "    'polygon':[{'x':0, 'y':0}, {'x':4, 'y':0}, {'x':0, 'y':3}]}]}},\n"
    "  '3':{'animation':[{'tileid':0, 'duration':100}, {'tileid':2, 'duration':50}]}}}\n";

static const char tj[] =
    "{'type':'template', 'tileset':{'firstgid':5, 'source':'ground.tsj'},\n"
    " 'object':{'name':'chest', 'gid':6, 'width':16, 'height':16, 'properties':[\n"
    "  {'name':'gold', 'type':'int', 'value':10}, {'name':'key', 'type':'file', "
    "'value':'key.txt'}]}}\n";

/* The names are out of order and one comes twice, and the user data has a raw line break. */
static const char sheet[] =
    "{ 'frames': {\n"
    "  'fox 9': { 'frame': {'x':0, 'y':0, 'w':8, 'h':8}, 'rotated': false, 'duration': 100 },\n"
    "  'fox 10': { 'frame': {'x':8, 'y':0, 'w':3, 'h':2}, 'trimmed': true, 'duration': 50,\n"
    "   'spriteSourceSize': {'x':1, 'y':4, 'w':3, 'h':2}, 'sourceSize': {'w':8, 'h':8} },\n"
    "  'fox 10': { 'frame': {'x':0, 'y':8, 'w':8, 'h':8}, 'duration': 200 },\n"
    "  'a fox': { 'frame': {'x':8, 'y':8, 'w':8, 'h':8}, 'duration': 25 } },\n"
    " 'meta': { 'image': '../art/tiles.tga', 'scale': '1', 'layers': [{'name': 'fur'}],\n"
    "  'frameTags': [\n"
    "   { 'name': 'walk', 'from': 0, 'to': 2, 'direction': 'forward', 'data': 'left\nright' },\n"
    "   { 'name': 'back', 'from': 1, 'to': 3, 'direction': 'reverse', 'repeat': '1' },\n"
    "   { 'name': 'wag', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '3' },\n"
    "   { 'name': 'nod', 'from': 1, 'to': 3, 'direction': 'pingpong_reverse' },\n"
    "   { 'name': 'sit', 'from': 3, 'to': 3, 'direction': 'pingpong' } ],\n"
    "  'slices': [\n"
    "   { 'name': 'feet', 'keys': [\n"
    "    { 'frame': 0, 'bounds': {'x':1, 'y':6, 'w':4, 'h':2}, 'pivot': {'x':1, 'y':2} },\n"
    "    { 'frame': 2, 'bounds': {'x':4, 'y':6, 'w':4, 'h':2}, 'pivot': {'x':1, 'y':2} } ] },\n"
    "   { 'name': 'bite', 'data': '5', 'keys': [\n"
    "    { 'frame': 1, 'bounds': {'x':2, 'y':0, 'w':6, 'h':5}, 'center': {'x':1, 'y':2, 'w':2, "
    "'h':2} },\n"
    "    { 'frame': 3, 'bounds': {'x':0, 'y':0, 'w':0, 'h':0} } ] } ] } }\n";

static ce_color paint(int x, int y) {
    return (ce_color){(uint8_t)(20 + 10 * x), (uint8_t)(20 + 10 * y), 99, 255};
}

void samples_put(void) {
    shelf_put(SAMPLE_TMX, "%s", tmx);
    shelf_put("städte/sets/ground.tsx", "%s", tsx);
    shelf_put("städte/sets/chest.tx", "%s", tx);
    shelf_put_json(SAMPLE_JSON, "%s", tmj);
    shelf_put_json("städte/sets/ground.tsj", "%s", tsj);
    shelf_put_json("städte/sets/chest.tj", "%s", tj);
    shelf_put_json(SAMPLE_SHEET, "%s", sheet);
    shelf_put_image("städte/art/tiles.tga", 20, 20, paint);
}
