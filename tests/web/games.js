// The examples, as players get them, and beside the native programs.
import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import {PNG} from 'pngjs';
import {OUTPUT, PHONE, ROOT, SITE, runNative, test, until} from './browser.js';

const FIRST_GAME = '/build/pack/web/first_game/', LANTERN = '/build/web/bin/lantern.html';

/** @param {string} file */
const readJson = file => JSON.parse(fs.readFileSync(path.resolve(OUTPUT, file), 'utf8'));

/**
 * Where First Game's lighthouse is, from 0 at the left to 1 at the right, by its red. The camera
 * follows the fox, so walking east brings it into view and then leftwards.
 * @param {PNG} picture
 */
function findLighthouse({width, data}) {
  const columns = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] > 200 && data[i + 1] < 85 && data[i + 2] < 95) columns.push(i / 4 % width);
  }
  return columns.length > width / 4 ? columns.sort((a, b) => a - b)[columns.length >> 1] / width : 1;
}

test('the packed First Game is small, and its archive has index.html at the top', async (_, {note}) => {
  const folder = ROOT + FIRST_GAME;
  const files = fs.readdirSync(folder, {recursive: true, encoding: 'utf8'})
    .filter(file => fs.statSync(folder + file).isFile());
  const size = files.reduce((sum, file) => sum + zlib.gzipSync(fs.readFileSync(folder + file)).length, 0);
  note(`${size} bytes gzipped`);
  assert.ok(size <= 2_500_000);
  const archived = execFileSync('cmake', ['-E', 'tar', 'tf', `${folder}../first_game-1.0-web.zip`], {encoding: 'utf8'});
  assert.deepEqual(archived.split('\n').filter(name => /[^/]$/.test(name)).sort(), files.sort());
  for (const file of ['index.html', 'licenses/ce/Emscripten.txt', 'licenses/ce/ICU.txt'])
    assert.ok(files.includes(file), file);
});

test('First Game moves by keys, follows a resize, and its recording replays natively', async tab => {
  await tab.open(`${FIRST_GAME}?record=walk.rec`);
  await tab.frames(2);
  assert.ok(findLighthouse(await tab.look('first_game')) > 0.7);
  await tab.page.keyboard.down('ArrowRight');
  await until('the lighthouse', async () => findLighthouse(await tab.look('first_game')) < 0.55);
  await tab.page.setViewportSize({width: 300, height: 400});
  await tab.page.waitForSelector('canvas[width="300"][height="400"]');
  await tab.look('first_game_resized');
  await tab.page.keyboard.press('Escape');
  await tab.end();
  runNative('first_game', '--no-draw', '--replay', await tab.download('walk.rec'));
}, {viewport: {width: 320, height: 180}});

test('First Game moves by touch on a phone', async tab => {
  await tab.holdTime();
  await tab.open(FIRST_GAME);
  await tab.step(1);
  const before = findLighthouse(await tab.look());
  const {touch} = await tab.devices();
  await touch('touchStart', [90, 300]);
  await touch('touchMove', [170, 300]);
  await tab.step(180);
  assert.ok(findLighthouse(await tab.look('first_game_phone')) < before - 0.15);
}, PHONE);

/**
 * A replay fails at the first tick whose hash differs. Returns how many it played.
 * @param {import('./browser.js').Tab} tab @param {string} address @param {string} program @param {string} recording
 */
async function replay(tab, address, program, recording) {
  runNative(program, '--no-draw', '--replay', ROOT + recording, '--stats', 'native.json');
  await tab.open(`${address}?no-draw&replay=${recording}&stats`);
  await tab.end();
  const {updates} = readJson(await tab.download('stats.json'));
  assert.equal(updates, readJson('native.json').updates);
  return updates;
}

test('a native recording of First Game replays with equal hashes', async (tab, {note}) => {
  note(`${await replay(tab, FIRST_GAME, 'first_game', '/tests/stored/0.1.0/first_game.replay')} ticks`);
});

let hasRecorded = false;
function recordLantern() {
  if (!hasRecorded) runNative('test_lantern_playthrough', path.join(OUTPUT, 'lantern.rec'));
  hasRecorded = true;
  return '/build/web/results/lantern.rec';
}

test('a native recording of Lantern, played to its end, replays with equal hashes', async (tab, {note}) => {
  note(`${await replay(tab, LANTERN, 'lantern', recordLantern())} ticks`);
  // The page has only a part of that font.
  assert.match(tab.takeErrors(), /^([^\n]*japanese.ttc' has changed[^\n]*)?$/);
});

test('a native recording of Horde, with all its enemies, replays with equal hashes', async tab => {
  runNative('horde', '--no-draw', '--full', '--two', '--ticks', '90', '--record', 'horde.rec');
  assert.equal(await replay(tab, '/build/web/bin/horde.html', 'horde', '/build/web/results/horde.rec'), 90);
});

/** What watch_lantern.c prints, in words. @param {string} recording */
function watchLantern(recording) {
  return runNative('watch_lantern', '--no-draw', '--replay', recording)
    .trim().split('\n').map(line => line.split(' '));
}

test('Lantern is played through its menus and a level, with sound, and keeps its progress', async (tab, {note}) => {
  const native = watchLantern(ROOT + recordLantern());
  const start = native.findIndex(words => words[2] === 'play'), end = native.findIndex(words => words[2] === 'won');
  const {keyboard} = tab.page;
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) {
      await keyboard.press(key);
      await tab.step(1);
    }
  };
  await tab.tapSpeakers();
  await tab.holdTime();
  await tab.open(LANTERN);
  for (let i = 0; i < 10; i++) await tab.step(1);
  await tab.look('lantern_title');
  await press('Enter', 'Shift', 'Shift');
  await keyboard.type('Nùr');
  await tab.step(1);
  await press('Enter');

  // The keys that won the level natively, each in its own update.
  let tick = Number(native[start][0]) + 1, loudest = 0;
  for (const [when, type, name] of native.slice(start + 1, end + 1)) {
    await tab.step(Number(when) - tick);
    tick = Number(when);
    const key = {Left: 'ArrowLeft', Right: 'ArrowRight', X: 'KeyX'}[name] ?? name;
    if (type !== 'screen') await (type === 'keydown' ? keyboard.down(key) : keyboard.up(key));
    loudest = Math.max(loudest, (await tab.listen()).level);
  }
  await tab.step(5);
  await tab.look('lantern_won');
  note(`the loudest sound had a level of ${loudest.toFixed(3)}`);
  assert.ok(loudest > 0.02 && loudest < 1);

  // In the options, dashing goes from X to L.
  await tab.open(LANTERN);
  for (let i = 0; i < 10; i++) await tab.step(1);
  const down = 'ArrowDown';
  await press(down, 'Enter', down, down, down, down, down, 'Enter', down, down, down, 'Enter', 'KeyL');
  await tab.look('lantern_controls');
  await press('Escape', 'Escape');

  // A recording holds the save and the bindings that the game read.
  await tab.open(`${LANTERN}?record=again.rec`);
  for (let i = 0; i < 10; i++) await tab.step(1);
  await press('Enter', 'Shift');
  await tab.look('lantern_levels');
  await press('Escape', 'ArrowUp', 'Enter');
  await tab.end();
  assert.deepEqual(watchLantern(await tab.download('again.rec')).at(-1), ['Nùr', native.at(-1)?.[1], '0', 'L']);
}, {viewport: {width: 384, height: 216}});

test('Lantern is played by touch on a phone, whose keyboard its field raises', async tab => {
  await tab.holdTime();
  await tab.open(`${LANTERN}?record=touch.rec`);
  const {touch, session} = await tab.devices();
  /** @param {number} count */
  const play = async count => {
    while (count--) await tab.step(1);
  };
  await play(6);
  await tab.look('lantern_phone_title');
  await tab.page.touchscreen.tap(422, 281);
  await play(3);
  assert.equal(await tab.page.evaluate(() => document.activeElement?.tagName), 'INPUT');
  await session.send('Input.imeSetComposition', {text: 'Ada', selectionStart: 3, selectionEnd: 3});
  await play(1);
  await tab.look('lantern_phone_name');
  await tab.page.keyboard.insertText('Ada');
  await tab.page.keyboard.press('Enter');
  await play(3);
  assert.equal(await tab.page.evaluate(() => document.activeElement?.tagName), 'CANVAS');

  await touch('touchStart', [90, 300]);
  await touch('touchMove', [170, 300]);
  await tab.step(30);
  await touch('touchStart', [170, 300], [770, 320]);
  await tab.step(10);
  await tab.look('lantern_phone_play');
  await tab.page.setViewportSize({width: 390, height: 844});
  await play(2);
  await tab.look('lantern_phone_upright');

  // The recording is taken while the game runs, and ends with the hero in the air.
  const [[speed, isOnGround], [name]] = watchLantern(await tab.download('touch.rec')).slice(-2);
  assert.deepEqual([name, Number(speed) > 0, isOnGround], ['Ada', true, '0']);
}, PHONE);

test("a game of one's own is packed from the SDK", async tab => {
  const sdk = `${OUTPUT}/an sdk`, build = `${OUTPUT}/a game`;
  /** @param {string[]} words */
  const cmake = (...words) => execFileSync('cmake', words, {cwd: ROOT, stdio: 'pipe'});
  for (const folder of [sdk, build]) fs.rmSync(folder, {recursive: true, force: true});
  cmake('--install', 'build/web', '--prefix', sdk);
  cmake('-S', 'examples/hello', '-B', build, '--toolchain', `${sdk}/lib/cmake/ce/toolchains/web.cmake`,
    '-DCMAKE_BUILD_TYPE=Release', '-DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1', '-DCE_WEB_THREADS=ON');
  cmake('--build', build, '--target', 'hello_pack', '--parallel');

  // The renderer builds all its shaders ahead where it takes the device for a GPU.
  await tab.page.addInitScript(() => {
    const real = WebGL2RenderingContext.prototype.getParameter;
    WebGL2RenderingContext.prototype.getParameter = function (/** @type {number} */ name) {
      return name === this.RENDERER ? 'A GPU' : real.call(this, name);
    };
  });
  await tab.open('/isolated/build/web/results/a game/pack/hello/?concurrent&strict&ticks=3');
  await tab.end();
  assert.ok(tab.page.workers().length > 0);
});

test('in the ImGui example, typing filters the inspector, and only a click on the game drops a crate', async tab => {
  await tab.holdTime();
  await tab.open('/build/web/bin/imgui.html');
  /** @param {number} x @param {number} y */
  const click = async (x, y) => {
    await tab.page.mouse.click(x, y);
    await tab.step(10);
  };
  // Each row of the inspector's list has white text within these pixels.
  const countRows = async () => {
    const {data, width} = await tab.look('imgui_used');
    const isWhite = (/** @type {number} */ x, /** @type {number} */ y) => data[4 * (y * width + x)] > 200;
    return [...Array(10).keys()].filter(row => [...Array(60).keys()].some(x => isWhite(20 + x, 162 + 17 * row))).length;
  };
  await tab.step(5);
  await click(600, 200);
  await click(100, 138);
  assert.equal(await countRows(), 9);
  await tab.page.keyboard.type('te 9');
  await tab.step(20);
  assert.equal(await countRows(), 1);
}, {viewport: {width: 960, height: 540}});

const EXAMPLES = fs.readdirSync(`${ROOT}/examples`).filter(name => !['embed_sdl', 'live_code'].includes(name));
/** @type {Record<string, string>} */
const ARGUMENTS = readJson(`${ROOT}/docs/gallery/arguments.json`);

test('the gallery has each example beside its source, and ./dev serves it', async tab => {
  execFileSync('python3', ['docs/gallery/make.py', 'build/web', 'build/gallery'], {cwd: ROOT});
  const server = spawn(`${ROOT}/dev`, ['serve', `${ROOT}/build/gallery`, '0'], {stdio: ['ignore', 'pipe', 'inherit']});
  try {
    const address = String(await once(server.stdout, 'data')).trim();
    assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    await tab.page.goto(`${address}hello.html`);
    assert.deepEqual(await tab.page.locator('nav a').allInnerTexts(), EXAMPLES);
    assert.equal(await tab.page.textContent('details[open] pre'), fs.readFileSync(`${ROOT}/examples/hello/main.c`, 'utf8'));
    await tab.page.frameLocator('iframe').locator('#game[data-state=running]').waitFor();
    assert.ok(await tab.page.evaluate(() => crossOriginIsolated));
    await tab.look('gallery');
  } finally {
    server.kill();
  }
}, {viewport: {width: 1100, height: 620}});

// The two are drawn by different rasterisers, which round edges and filters in their own ways.
// Sprite Storm's picture is nearly all edges, and Hot Reload shows a path.
// Horde's enemies stand between pixels, and a few of them round the other way.
const TOLERANCE = {channel: 8, share: 0.005};
/** @type {Record<string, number>} */
const LARGER_SHARES = {sprite_storm: 0.03, hot_reload: 0.02, horde: 0.015};

for (const name of EXAMPLES) {
  test(`${name} has the native picture`, async (tab, {note}) => {
    const flags = ['headless', 'strict', 'ticks=4', 'size=640x360', 'saves=no_saves'];
    const argument = name in ARGUMENTS ? [`${ROOT}/examples/${ARGUMENTS[name]}`] : [];
    fs.rmSync(`${OUTPUT}/no_saves`, {recursive: true, force: true});
    runNative(name, ...flags.map(flag => `--${flag}`), '--screenshot', `${name}_native.png`, ...argument);
    const frame = fs.readFileSync(`${ROOT}/build/gallery/${name}.html`, 'utf8').match(/<iframe src="(.*?)"/)?.[1] ?? '';
    const address = new URL(frame.replaceAll('&amp;', '&'), `${SITE}/build/gallery/`);
    await tab.open(`${address.pathname}?${[...flags, `screenshot=${name}.png`, address.searchParams].join('&')}`);
    await tab.end();

    const [native, web] = [path.join(OUTPUT, `${name}_native.png`), await tab.download(`${name}.png`)]
      .map(file => PNG.sync.read(fs.readFileSync(file)));
    assert.deepEqual([web.width, web.height], [native.width, native.height]);
    let differing = 0;
    for (let i = 0; i < web.data.length; i += 4)
      differing += +[0, 1, 2].some(c => Math.abs(web.data[i + c] - native.data[i + c]) > TOLERANCE.channel);
    const share = differing / (web.width * web.height);
    note(`${(100 * share).toFixed(3)}% of its pixels differ`);
    assert.ok(share <= (LARGER_SHARES[name] ?? TOLERANCE.share));
  });
}

// It reports the ratio and does not judge it, since that depends on the machine. The two take turns,
// and each counts at its best, so that other work on the machine counts least.
test('the benchmark times preparing 100,000 sprites, in the browser and natively', async (tab, {note}) => {
  const words = ['100000', '1', '8', '100'];
  /** @param {string} file */
  const prepareTime = file => readJson(file).times.prepare.median_ns / 1e6;
  let native = Infinity, web = Infinity;
  for (let round = 0; round < 3; round++) {
    runNative('bench_sprites', ...words, '--no-draw', '--stats', 'native.json');
    native = Math.min(native, prepareTime('native.json'));
    // An isolated page has a finer clock.
    await tab.open(`/isolated/build/web/bin/bench_sprites.html?no-draw&stats&arg=${words.join('&arg=')}`);
    await tab.end();
    web = Math.min(web, prepareTime(await tab.download('stats.json')));
  }
  note(`${web.toFixed(3)} ms in the browser and ${native.toFixed(3)} ms natively: ${(web / native).toFixed(2)} times`);
  assert.ok([web, native].every(time => time > 0 && Number.isFinite(time)));
});
