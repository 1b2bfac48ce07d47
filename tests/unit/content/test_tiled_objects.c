#include "reading.h"

#include <msgpack.h>
#include <stdio.h>
#include <string.h>

TestSuite(tiled_objects, .fini = reading_free);

#define LAYER(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define FIELD(layers) XML_MAP(40, 40, layers)

static const MatchDef *const def = &reading.map.def;

static void assert_at(Vec2 position, float x, float y)
{
    cr_assert(vec2_within(position, (Vec2){x, y}, 0.001f), "(%g, %g) is not (%g, %g)", position.x,
              position.y, x, y);
}

/* Of the objects as msgpack prints them, with ' for ". */
static bool clients_are_told(const char *text)
{
    char printed[4096];
    msgpack_unpacked list;
    msgpack_unpacked_init(&list);
    cr_assert(msgpack_unpack_next(&list, reading.map.objects, reading.map.objects_size, NULL) > 0);
    msgpack_object_print_buffer(printed, sizeof printed, list.data);
    msgpack_unpacked_destroy(&list);
    for (char *quote = strchr(printed, '"'); quote; quote = strchr(quote, '"'))
        *quote = '\'';
    return strstr(printed, text) != NULL;
}

Test(tiled_objects, what_an_object_is_comes_from_its_class_its_name_or_its_layer)
{
    reading_read(FIELD(LAYER(
        "Things",
        "<object type='Base' x='10' y='20'>" PROPERTY(
            "Camp",
            "RED") "</object>"
                   "<object class='base' name='Blue HQ' x='30' y='40' width='20' height='20'/>"
                   "<object name='RedBase2'/>")
                           LAYER("Blue bases", "<object name='North'/>") "<group name='red'>" LAYER(
                               "bases", "<object/>") "</group>"));
    cr_assert_eq(def->base_count, 5);
    for (int i = 0; i < def->base_count; i++)
        cr_assert_eq(def->bases[i].camp, i % 2 == 0 ? CAMP_RED : CAMP_BLUE, "base %d", i);
    assert_at(def->bases[0].position, 1, 2);
    assert_at(def->bases[1].position, 4, 5);
}

Test(tiled_objects, a_point_has_the_radius_that_it_is_drawn_with_in_metres)
{
    reading.options.cell_m = 2;
    reading_read(FIELD(LAYER(
        "Points",
        "<object name='Red Square' x='100' y='100' width='60' height='60'><ellipse/></object>"
        "<object name='Mill' width='60' height='60'>" PROPERTY(
            "radius_m", "2.5") "</object>"
                               "<object name='point'><point/>" PROPERTY(
                                   "owner", "blue") "</object>"
                                                    "<object name='桥桥桥桥桥桥桥桥桥桥桥'/>")));
    assert_at(def->points[0].position, 26, 26);
    cr_assert(def->points[0].radius_m == 6 && def->points[0].owner == CAMP_NONE);
    cr_assert(def->points[1].radius_m == 2.5f && strcmp(def->points[1].name, "Mill") == 0);
    cr_assert(def->points[2].radius_m == 0 && !*def->points[2].name &&
              def->points[2].owner == CAMP_BLUE);
    cr_assert_str_eq(def->points[3].name, "桥桥桥桥桥桥桥桥桥桥");
    assert_warned("so this one is cut");
}

Test(tiled_objects, vehicles_face_the_way_that_they_are_turned)
{
    reading_read(FIELD(
        LAYER("Red", "<object type='tank' x='100' y='100' width='40' height='20' rotation='90'/>"
                     "<object type='vehicle'>" PROPERTY(
                         "kind", "Aircraft") "</object>"
                                             "<object type='aircraft'>" PROPERTY(
                                                 "heading_deg", "-45") "</object>")));
    assert_at(def->posts[0].position, 9, 12);
    cr_assert(def->posts[0].type == TYPE_TANK && def->posts[1].type == TYPE_AIRCRAFT);
    cr_assert_float_eq(def->posts[0].heading, PI / 2, 0.001);
    cr_assert_float_eq(def->posts[2].heading, -PI / 4, 0.001);
}

Test(tiled_objects, a_polygon_is_a_loop_and_a_polyline_is_walked_there_and_back)
{
    reading_read(FIELD("<group offsetx='10'>" LAYER(
        "Blue patrols", "<object x='10' y='10'><polygon points='0,0 50,0 50,50'/></object>"
                        "<object x='10' y='10'><polyline points='0,0 50,0 50,50'/></object>"
                        "<object x='10' y='10'><polyline points='0,0 50,0'/></object>"
                        "<object x='10' y='10'><polyline points='0,0 50,0 50,50 1,1'/></object>"
                        "<object x='10' y='10'><point/></object>") "</group>"));
    static const int COUNTS[] = {3, 4, 2, 3, 1};
    cr_assert_eq(def->post_count, 5);
    for (int i = 0; i < def->post_count; i++) {
        cr_assert_eq(def->posts[i].waypoint_count, COUNTS[i], "route %d", i);
        assert_at(def->posts[i].position, 2, 1);
    }
    assert_at(def->waypoints[2], 7, 6);
    assert_at(def->waypoints[def->posts[1].first_waypoint + 3], 7, 1);
}

Test(tiled_objects, a_drone_roams_its_rectangle)
{
    reading_read(FIELD(
        LAYER("a", "<object type='Drone Area' x='20' y='30' width='100' height='50'>" PROPERTY(
                       "team", "blue") "</object>")));
    cr_assert(def->posts[0].type == TYPE_DRONE && def->posts[0].camp == CAMP_BLUE);
    assert_at(def->posts[0].area.min, 2, 3);
    assert_at(def->posts[0].area.max, 12, 8);
}

Test(tiled_objects, an_object_inherits_from_its_template_and_its_tile)
{
    reading.files[0][0] = "maps/kit/t.tx";
    reading.files[0][1] = "<template><tileset firstgid='1' source='units.tsj'/>"
                          "<object name='Old' gid='2' width='20' height='20'>" PROPERTY(
                              "camp", "red") "</object></template>";
    reading.files[1][0] = "maps/kit/units.tsj";
    reading.files[1][1] =
        "{'tiles': [{'id': 1, 'class': 'tank', 'properties': ["
        "{'name': 'camp', 'value': 'none'}, {'name': 'paint', 'value': 'sand'}]}]}";
    reading_read(JSON_MAP(
        40, 40,
        "'tilesets': [{'firstgid': 1, 'tiles': [{'id': 1, 'type': 'wall'}]}],"
        "'layers': [{'type': 'objectgroup', 'objects': [{'template': 'kit/t.tx', 'x': 50, 'y': 50},"
        "{'template': 'kit/t.tx', 'name': 'New', 'width': 40, 'y': 50, 'properties': {'camp': "
        "'blue'}}]}]"));
    cr_assert(def->post_count == 2 && def->posts[0].type == TYPE_TANK);
    cr_assert(def->posts[0].camp == CAMP_RED && def->posts[1].camp == CAMP_BLUE);
    assert_at(def->posts[0].position, 6, 4);
    assert_at(def->posts[1].position, 2, 4);
    cr_assert(clients_are_told("'name'=>'Old', 'class'=>'tank'"));
    cr_assert(clients_are_told("'properties'=>{'camp'=>'blue', 'paint'=>'sand'}"));
}

Test(tiled_objects, clients_get_properties_with_their_types_from_either_format)
{
    static const char TOLD[] =
        "{'n'=>7, 'f'=>2.000000, 'on'=>true, 's'=>'7', 'box'=>{'hp'=>3}, 'all'=>[1]}";
    reading_read(FIELD(LAYER(
        "a",
        "<object><properties><property name='n' type='int' value='7'/>"
        "<property name='f' type='float' value='2'/><property name='on' type='bool' value='true'/>"
        "<property name='s'>7</property>"
        "<property name='box' type='class'><properties><property name='hp' type='int' "
        "value='3'/></properties></property>"
        "<property name='all' type='list'><item type='int' "
        "value='1'/></property></properties></object>")));
    cr_assert(clients_are_told(TOLD));
    reading_read(JSON_MAP(
        40, 40,
        "'layers': [{'type': 'objectgroup', 'objects': [{'properties': ["
        "{'name': 'n', 'type': 'int', 'value': 7}, {'name': 'f', 'type': 'float', 'value': 2},"
        "{'name': 'on', 'type': 'bool', 'value': true}, {'name': 's', 'value': '7'},"
        "{'name': 'box', 'type': 'class', 'value': {'hp': 3}},"
        "{'name': 'all', 'type': 'list', 'value': [{'type': 'int', 'value': 1}]}]}]}]"));
    cr_assert(clients_are_told(TOLD));
    reading_read(FIELD(LAYER("walls", "<object width='10' height='10'/>")));
    cr_assert_null(reading.map.objects);
}

Test(tiled_objects, what_is_left_out_is_warned_of)
{
    reading_read(FIELD(
        LAYER("a", "\n<object type='tank'/><object type='guard'/>\n"
                   "<object type='bsae'>" PROPERTY(
                       "camp", "red") "</object>"
                                      "<object type='wall' x='5'/><object type='crate' x='5'/>")));
    cr_assert_eq(def->post_count + def->base_count, 0);
    assert_warned("maps/a:2:1: this object is left out, as it has no camp");
    assert_warned("(and so with 1 more)");
    assert_warned("did you mean \"base\"?");
    assert_warned("this crate is left out");
}

Test(tiled_objects, a_bad_value_is_refused_with_what_is_allowed)
{
    assert_map_refused(FIELD(LAYER("bases", "<object>" PROPERTY("camp", "bleu") "</object>")),
                       "the property camp: found \"bleu\", but it must be red, blue or none");
    assert_map_refused(FIELD(LAYER("points", "<object>" PROPERTY("radius_m", "1,5") "</object>")),
                       "is ambiguous");
    assert_map_refused(FIELD(LAYER("points", "<object width='3000' height='3000'/>")),
                       "at most 100");
    assert_map_refused(FIELD(LAYER("points", "<object x='1e9'/>")),
                       "this point is far off the map");
}
