#include "reading.h"

TestSuite(tiled_terrain, .fini = reading_free);

#define WALLS(objects) "<objectgroup name='walls'>" objects "</objectgroup>"

static void link_file(int index, const char *path, const char *text)
{
    reading.files[index][0] = path;
    reading.files[index][1] = text;
}

Test(tiled_terrain, a_layer_counts_by_its_name_or_class_in_any_case_even_when_hidden)
{
    reading_read(XML_MAP(7, 1,
                         CSV_LAYER("name='WALL'", "1,0,0,0,0,0,0")
                             CSV_LAYER("name='a' class='wAlLs'", "0,1,0,0,0,0,0")
                                 CSV_LAYER("name='Collision 2' visible='0'", "0,0,1,0,0,0,0")
                                     CSV_LAYER("name=' Water '", "1,0,0,1,0,0,0")
                                         CSV_LAYER("name='crates'", "0,0,0,1,1,0,0")
                                             CSV_LAYER("name='Wall shadows'", "0,0,0,0,0,1,0")
                                                 CSV_LAYER("name='Base'", "1,1,1,1,1,1,1")));
    assert_terrain("###~x..");
    cr_assert_eq(reading.map.warnings.count, 0);
}

Test(tiled_terrain, a_group_passes_on_its_meaning_and_its_offset)
{
    reading_read(
        XML_MAP(3, 2,
                "<group name='collision' offsetx='6'><group offsetx='3' offsety='10'>" CSV_LAYER(
                    "name='a' offsetx='1'",
                    "1,0,0,0,0,0") "</group>" CSV_LAYER("name='water'", "0,1,1,0,0,0") "</group>"));
    assert_terrain("..~ .#.");
    assert_warned("1 tiles of the layer \"water\" are off the map");
}

Test(tiled_terrain, the_host_can_name_layers_alone_or_with_their_groups)
{
    static const char MAP[] =
        XML_MAP(4, 1,
                "<group name='Town'>" CSV_LAYER("name='Roofs'", "1,0,0,0") "</group>" CSV_LAYER(
                    "name='Roofs'", "0,1,0,0") CSV_LAYER("name='房子'", "0,0,1,0")
                    CSV_LAYER("name='River'", "0,0,0,1"));
    reading_read(MAP);
    assert_warned("has no walls");
    assert_warned("\"Town\", \"Roofs\", \"Roofs\", \"房子\", \"River\"");
    reading.options =
        (MapOptions){.wall_layers = {{"town/ROOFS", "房子"}, 2}, .water_layers = {{"river"}, 1}};
    reading_read(MAP);
    assert_terrain("#.#~");
    reading.options.wall_layers = (LayerNames){{"Rofs"}, 1};
    assert_map_refused(MAP, "there is no layer \"Rofs\"; did you mean \"Roofs\"?");
}

Test(tiled_terrain, a_tile_counts_by_its_class_in_the_tileset_that_has_its_id)
{
    link_file(0, "maps/../sets/b.tsx",
              "<tileset><tile id='0' class='Water'/><tile id='9' type='wall'/></tileset>");
    link_file(1, "maps/c.tsj", "{'type': 'tileset', 'tiles': {'1': {'type': 'crate'}}}");
    reading_read(
        JSON_MAP(6, 1,
                 "'tilesets': [{'firstgid': 20, 'source': 'c.tsj'}, {'firstgid': 11, 'source': "
                 "'..\\\\sets\\\\b.tsx'},"
                 "{'firstgid': 1, 'tiles': [{'id': 1, 'type': 'wall'},"
                 "{'id': 2, 'objectgroup': {'name': 'collision', 'objects': [{'width': 10, "
                 "'height': 10}]}}]}],"
                 "'layers': [{'type': 'tilelayer', 'data': [1, 2147483650, 3, 11, 20, 21]}]"));
    assert_terrain(".#.~.x");
}

Test(tiled_terrain, a_missing_tileset_is_a_warning_and_a_missing_template_an_error)
{
    reading_read(
        XML_MAP(1, 1, "<tileset firstgid='1' source='gone.tsx'/>" CSV_LAYER("name='walls'", "1")));
    assert_warned("walls may be missing: maps/gone.tsx is not there");
    assert_map_refused(XML_MAP(1, 1, WALLS("<object template='gone.tx'/>")),
                       "template: maps/gone.tx is not there");
    link_file(0, "maps/a.tsx", "<template/>");
    assert_map_refused(
        XML_MAP(1, 1, "<tileset source='a.tsx'/>"),
        "maps/a.tsx:1:1: this file is a \"template\", but it must be a Tiled tileset");
}

Test(tiled_terrain, an_infinite_map_ends_where_its_tiles_and_objects_do)
{
    reading_read(
        "<map width='30' height='30' tilewidth='10' tileheight='10' infinite='1'>" CSV_LAYER(
            "name='walls'", "<chunk x='-4' y='-2' width='4' height='2'>0,0,0,0,0,0,1,0</chunk>")
            CSV_LAYER("name='grass'", "<chunk x='0' y='0' width='2' height='2'>1,0,0,0</chunk>")
                CSV_LAYER("name='empty'",
                          "") "<objectgroup><object name='red base' x='15' y='5'/><object "
                              "name='note' x='900'/></objectgroup></map>");
    assert_terrain("#... ....");
    cr_assert(reading.map.def.bases[0].position.x == 3.5f &&
              reading.map.def.bases[0].position.y == 1.5f);
}

Test(tiled_terrain, a_property_makes_a_tile_several_cells)
{
    reading_read(XML_MAP(2, 1,
                         PROPERTY("Cells_Per_Tile", "2") CSV_LAYER("name='walls'", "1,0")
                             WALLS("<object x='15' y='5' width='5' height='5'/>")));
    assert_terrain("##.. ##.#");
    reading_read(XML_MAP(2, 1, PROPERTY("cells per tile", "2")));
    assert_warned("did you mean \"cells_per_tile\"?");
}

Test(tiled_terrain, shapes_cover_the_cells_whose_centres_they_hold)
{
    reading_read(XML_MAP(5, 3, WALLS("<object x='8' y='-50' width='24' height='71'/>")));
    assert_terrain(".##.. .##.. .....");
    reading_read(
        XML_MAP(5, 3, WALLS("<object x='20' y='0' width='30' height='10' rotation='90'/>")));
    assert_terrain(".#... .#... .#...");
    reading_read(XML_MAP(4, 4, WALLS("<object width='40' height='40'><ellipse/></object>")));
    assert_terrain(".##. #### #### .##.");
    reading_read(XML_MAP(7, 4, WALLS("<object width='70' height='40'><capsule/></object>")));
    assert_terrain(".#####. ####### ####### .#####.");
    reading_read(XML_MAP(
        4, 3,
        WALLS("<object x='10'><polygon points='0,0 30,0 30,30 20,30 20,10 0,10'/></object>")));
    assert_terrain(".### ...# ...#");
}

Test(tiled_terrain, lines_and_thin_shapes_still_make_walls_and_captions_do_not)
{
    reading_read(
        XML_MAP(4, 3, WALLS("<object x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>")));
    assert_terrain("###. ..#. ..#.");
    reading_read(XML_MAP(
        4, 3,
        WALLS("<object x='11' width='2' height='30'/><object x='31' y='21'><point/></object>"
              "<object x='20' width='20' height='10'><text>Keep</text></object>")));
    assert_terrain(".#.. .#.. .#.#");
}

Test(tiled_terrain, a_tile_object_stands_on_its_position_unless_its_tileset_says_otherwise)
{
    reading_read(XML_MAP(
        5, 3,
        "<tileset firstgid='1' tilewidth='10' tileheight='20'><tile id='0' type='wall'/></tileset>"
        "<tileset firstgid='2' objectalignment='topright'><tile id='0' type='water'/></tileset>"
        "<objectgroup><object gid='1' y='20'/><object gid='2147483650' x='50' y='20' width='20' "
        "height='10'/>"
        "</objectgroup>"));
    assert_terrain("#.... #.... ...~~");
}

Test(tiled_terrain, other_orientations_are_refused_by_name)
{
    assert_map_refused("<map orientation='isometric'/>",
                       "maps/a:1:1: orientation: this map is isometric");
    assert_map_refused("<map orientation='staggered'/>", "this map is staggered isometric");
    assert_map_refused("{'layers': [],\n 'orientation': 'hexagonal'}",
                       "maps/a:2:17: orientation: this map is hexagonal");
}

Test(tiled_terrain, old_and_hand_written_files_are_read)
{
    reading_read("\n<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'map.dtd'>"
                 "<MAP Width='2' Height='1' TileWidth='8' TileHeight='8'><Layer Name='walls'>"
                 "<Data><Tile/><Tile GID='1'/></Data></Layer><imagelayer name='for\xEAt'/></MAP>");
    assert_terrain(".#");
    cr_assert_str_eq(reading.map.layers[1].name, "forêt");
    reading_read("{'Width': '3', 'height': 1.0, 'tilewidth': 8, 'tileheight': 8, 'infinite': null,"
                 "'layers': [{'type': 'TileLayer', 'name': 'w\\u0061ll', 'data': ['0', 2.0, "
                 "-2147483647]}]}");
    assert_terrain(".##");
}

#define BASE64(compression, text)                                                                  \
    XML_MAP(2, 1,                                                                                  \
            "\n<layer><data encoding='base64' compression='" compression "'>" text                 \
            "</data></layer>")

Test(tiled_terrain, damage_is_refused_with_its_place_and_cause)
{
    assert_map_refused(XML_MAP(2, 2, CSV_LAYER("", "1,2,3")), "found 3 tiles, but 2 by 2 needs 4");
    assert_map_refused(XML_MAP(2, 1, CSV_LAYER("", "1,2,3")), "more tiles than the 2 of 2 by 1");
    assert_map_refused(XML_MAP(2, 1, CSV_LAYER("", "1,x")), "the tile at (1, 0): found \"x\"");
    assert_map_refused(XML_MAP(2, 1, CSV_LAYER("", "1,,2")), "the tile at (1, 0): found \"\"");
    assert_map_refused(XML_MAP(1, 1, CSV_LAYER("", "4294967296")), "found \"4294967296\"");
    assert_map_refused(XML_MAP(1, 1, "<layer/>"), "this needs \"data\"");
    assert_map_refused(BASE64("", "AQAAAA=="), "maps/a:2:8: data: found 1 tiles");
    assert_map_refused(BASE64("", "AQAAAAéAAA="), "not valid base64");
    assert_map_refused(BASE64("zlib", "AQAAAAEAAAA="), "not valid zlib");
    assert_map_refused(BASE64("zlib", "eJxjZGBgYARi"), "not valid zlib: it is cut off");
    assert_map_refused(BASE64("zstd", "AQAAAAEAAAA="), "not valid zstd");
    assert_map_refused(BASE64("lzma", ""),
                       "compression: found \"lzma\", but it must be zlib, gzip or zstd");
    assert_map_refused(XML_MAP(5000, 1, ""),
                       "width: found \"5000\", but it must be a whole number from 1 to 4096");
    assert_map_refused(XML_MAP(4000, 1, PROPERTY("cells_per_tile", "2")), "has 8000 by 2 cells");
    assert_map_refused(XML_MAP(1, 1, WALLS("<object x='1,5'/>")), "x: \"1,5\" is ambiguous");
    assert_map_refused(XML_MAP(1, 1, WALLS("<object><polygon points='0,0 7'/></object>")),
                       "a corner must be x,y");
    assert_map_refused("<map>\n <layer>", "maps/a:2:9: the file is cut off");
    assert_map_refused("<map><a></b></map>", "not valid XML: mismatched tag");
    assert_map_refused("<map name='\xE9t\xE9'/>", "save the file as UTF-8");
    assert_map_refused("<tileset/>", "this file is a \"tileset\", but it must be a Tiled map");
    assert_map_refused("{'name': 'package'}", "this JSON is not a Tiled map");
    assert_map_refused(JSON_MAP(1, 1, "'layers': [],\n'Width': 2"),
                       "the key \"width\" is already given on line 1");
    assert_map_refused(JSON_MAP(1, 1, "'layers': [], 'x': 1,5"), "ambiguous");
    assert_map_refused(JSON_MAP(1, 1, "'layers': [{'data': [true]}]"), "a list of tile ids");
    assert_map_refused(JSON_MAP(1, 1, "'layers': [7]"),
                       "found \"7\", but it must be keys with values");
    assert_map_refused("{'layers': [{'data': [1, 2", "the file is cut off");
}
