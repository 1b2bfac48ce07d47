"""How the browser client draws a crowd, judged by the pixels of its map."""

import unittest

import chromium
from support import Server, wait_until
from web import TOKEN, api

LEGION = ("--scenario", "legion", "--admin-token", TOKEN,
          "--set", "camps.red.soldiers=2000", "--set", "camps.blue.soldiers=2000")
CROWDED = "app.battlefield?.terrain && app.battlefield.actors.isCrowded"

# Begins a function's body. Places are in the pixels of the canvas, and colours are 0xrrggbb.
PICTURE = """
    const map = document.querySelector('#map');
    const { data } = map.getContext('2d').getImageData(0, 0, map.width, map.height);
    const { scene, clock } = app.battlefield;
    const colourAt = ({ x, y }) => {
        const at = 4 * (Math.floor(y) * map.width + Math.floor(x));
        return (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
    };
    const pixelOf = (place) => {
        const { x, y } = app.camera.toScreen(place);
        return { x: x * devicePixelRatio, y: y * devicePixelRatio };
    };
    const isOnScreen = ({ x, y }) => x >= 0 && y >= 0 && x < map.width && y < map.height;
    const pixelsOf = (colour) => {
        const found = [];
        for (let y = 0; y < map.height; y++) {
            for (let x = 0; x < map.width; x++) {
                if (colourAt({ x, y }) === colour) found.push({ x, y });
            }
        }
        return found;
    };
"""

# A person that no enemy or vehicle covers must have a dot, and every dot must have a person.
DOTS = PICTURE + """
    const COLOURS = { red: 0xf5432f, blue: 0x2b8cff };
    const units = [...scene.entities.values()]
        .filter(({ isUnit, state }) => isUnit && state !== 'dead' && state !== 'ride')
        .map((unit) => ({ camp: unit.camp, isPerson: unit.isPerson,
                          ...pixelOf({ x: unit.xAt(clock.tick), y: unit.yAt(clock.tick) }) }));
    const people = units.filter(({ isPerson }) => isPerson);
    const nearness = (places, px) => {
        const reach = Math.ceil(px * devicePixelRatio);
        const mask = new Uint8Array(map.width * map.height);
        for (const place of places) {
            const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
            const [left, right] = [Math.max(x - reach, 0), Math.min(x + reach + 1, map.width)];
            for (let row = Math.max(y - reach, 0); row <= y + reach && left < right; row++) {
                mask.fill(1, row * map.width + left, row * map.width + right);
            }
        }
        return ({ x, y }) => mask[Math.floor(y) * map.width + Math.floor(x)] === 1;
    };
    const isByMachine = nearness(units.filter(({ isPerson }) => !isPerson), 16);
    const ringPx = scene.points[0].radius * app.camera.zoom + 4;
    const isByPoint = nearness(scene.points.map(pixelOf), ringPx);
    const counts = { checked: 0, missing: 0, stray: 0 };
    for (const [camp, colour] of Object.entries(COLOURS)) {
        const own = people.filter((person) => person.camp === camp);
        const isByOwn = nearness(own, 4);
        const isByEnemy = nearness(people.filter((person) => person.camp !== camp), 4);
        const plain = own.filter((at) => isOnScreen(at) && !isByEnemy(at) && !isByMachine(at));
        counts.checked += plain.length;
        counts.missing += plain.filter((at) => colourAt(at) !== colour).length;
        counts.stray += pixelsOf(colour)
            .filter((at) => !isByOwn(at) && !isByMachine(at) && !isByPoint(at)).length;
    }
    return counts;
"""

# Whether the map's west edge is where the camera has it: blank outside, and ground inside.
EDGE_IS_IN_PLACE = PICTURE + """
    const { x, y } = pixelOf({ x: 0, y: 5 });
    const blank = colourAt({ x: 0, y: 0 });
    return colourAt({ x: x - 2, y }) === blank && colourAt({ x: x + 2, y }) !== blank;
"""

GROUND_GREEN = PICTURE + "return (colourAt(pixelOf({ x: 5, y: 5 })) >> 8) & 0xff;"
STREAK_PIXELS = PICTURE + "return pixelsOf(0xfff2a8).length;"

# For each kind of person, how far its ready-turned picture is from its sprites, as a share of them.
TURNED_ERRORS = """await (async () => {
    const { newContext } = await import('./draw/canvas.js');
    const { drawSprite } = await import('./draw/sprites.js');
    const { drawRotatedPerson } = await import('./draw/rotated_people.js');
    const { looks, scene: { tables } } = app.battlefield;
    const centre = { x: 20, y: 20 };
    const pixelsOf = (pixelRatio, draw) => {
        const ctx = newContext(80, 80);
        ctx.scale(pixelRatio, pixelRatio);
        draw({ ctx, pixelRatio, camera: { toScreen: () => centre } });
        return ctx.getImageData(0, 0, 80, 80).data;
    };
    const errors = [];
    for (const ratio of [1, 2]) for (const camp of ['red', 'blue']) {
        for (const item of ['rifle', 'medkit']) for (const heading of [0, 45, -90, 202.5, 720]) {
            const actor = { entity: { camp }, heading };
            const figure = looks.armed(looks.ofType(tables.builtIn('soldier')), item);
            const turned = pixelsOf(ratio, (frame) => drawRotatedPerson(frame, actor, figure, 4));
            const exact = pixelsOf(ratio,
                (frame) => drawSprite(frame, figure, camp, centre, heading, 4));
            errors.push(exact.reduce((sum, value, i) => sum + Math.abs(value - turned[i]), 0) /
                exact.reduce((sum, value) => sum + value));
        }
    }
    return errors;
})()"""


def look(page, body):
    """Runs it straight after a frame has been drawn."""
    return page.evaluate(f"await new Promise(requestAnimationFrame).then(() => {{ {body} }})")


class Crowd(chromium.PageTest):
    def assert_dots_are_the_people(self, page):
        """Effects take a moment to fade, and the people in a new view to arrive."""
        counts = {}

        def are_right():
            counts.update(look(page, DOTS))
            return counts["checked"] > 500 and counts["missing"] == counts["stray"] == 0
        try:
            wait_until(are_right, "the dots")
        except AssertionError:
            self.fail(f"the dots are not the people: {counts}")
        self.assertTrue(page.evaluate(CROWDED))

    def test_it_shows_the_firing_and_a_dot_for_each_person_wherever_the_camera_goes(self):
        with Server(*LEGION) as server:
            with self.open(server) as page:
                page.wait_for(CROWDED)
                wait_until(lambda: look(page, STREAK_PIXELS) > 100, "tracers")
                api(server, "pause", {})
            for ratio in 1, 1.5, 2:
                with self.subTest(pixel_ratio=ratio), self.open(server, pixel_ratio=ratio) as page:
                    page.wait_for(CROWDED)
                    page.press("KeyO")
                    self.assert_dots_are_the_people(page)
                    # Near enough for pointed dots, and with people across every edge.
                    page.evaluate("app.camera.drag(37, 23), app.camera.zoomTo(1.6)")
                    page.wait_for("app.camera.zoom === 1.6")
                    self.assert_dots_are_the_people(page)

    def test_the_ground_follows_the_camera_and_the_window(self):
        with Server(*LEGION) as server, self.open(server) as page:
            page.wait_for(CROWDED)
            self.assertTrue(look(page, EDGE_IS_IN_PLACE))
            # Short pans shift the ground's picture, and long ones need another.
            for pan in 30, 50, -100, 200, -180:
                page.evaluate(f"app.camera.drag({pan}, 0)")
                self.assertTrue(look(page, EDGE_IS_IN_PLACE), pan)
            zoom = page.evaluate("app.camera.zoom * 0.9")
            page.evaluate(f"app.camera.zoomTo({zoom})")
            page.wait_for(f"app.camera.zoom === {zoom}")
            self.assertTrue(look(page, EDGE_IS_IN_PLACE))
            page.call("Emulation.setDeviceMetricsOverride", width=1000, height=600,
                      deviceScaleFactor=1, mobile=False)
            page.wait_for("app.camera.width === 1000")
            self.assertTrue(look(page, EDGE_IS_IN_PLACE))
            self.assertTrue(page.evaluate(CROWDED))

    def test_the_people_of_a_throng_look_as_they_do_alone(self):
        with Server("--scenario", "skirmish") as server, self.open(server) as page:
            page.wait_for("app.battlefield !== null")
            self.assertLess(max(page.evaluate(TURNED_ERRORS)), 0.05)

    def test_the_ground_darkens_at_night_while_the_camera_stands_still(self):
        short_days = ("--set", "daylight.day_s=6", "--set", "daylight.night_s=3",
                      "--set", "daylight.twilight_s=1", "--set", "daylight.start_s=1")
        with Server(*LEGION, *short_days) as server, self.open(server) as page:
            page.wait_for(CROWDED)

            def green_at(daylight):
                body = f"if (app.battlefield.scene.score.daylight !== {daylight}) return 0;"
                return wait_until(lambda: look(page, body + GROUND_GREEN), "the time of day")
            self.assertGreater(green_at(1), 2 * green_at(0))


if __name__ == "__main__":
    unittest.main()
