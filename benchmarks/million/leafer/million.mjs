// The tasks of ../src/ours.rs in LeaferJS, in headless Chromium. CHROMIUM names the browser if it is not on the PATH.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/**
 * What the page keeps between tasks.
 * @typedef {object} Page
 * @property {typeof import('leafer-ui')} LeaferUI
 * @property {import('leafer-ui').Leafer} scene
 * @property {import('leafer-ui').Group} world
 * @property {import('leafer-ui').Rect} moved
 * @property {() => void} readBack Makes the canvas finish its drawing.
 * @typedef {typeof globalThis & Page} Globals
 */

/** @returns {string} */
function findChromium() {
    const onPath = (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, 'chromium'));
    const found = process.env.CHROMIUM ?? onPath.find(existsSync);
    if (!found) throw new Error('chromium is not on the PATH: install it, or set CHROMIUM');
    return found;
}

/**
 * @param {string} task
 * @param {number} value
 * @returns {void}
 */
function report(task, value) {
    console.log(`${value} 0 ${task}`);
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
const page = await browser.newPage({ viewport: { width: 900, height: 900 } });
await page.addScriptTag({ path: fileURLToPath(new URL('node_modules/leafer-ui/dist/web.min.js', import.meta.url)) });
const session = await browser.newBrowserCDPSession();

/** @returns {Promise<number>} */
async function residentMegabytes() {
    await page.requestGC();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const statuses = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => readFileSync(`/proc/${id}/status`, 'utf8'));
    return statuses.reduce((sum, status) => sum + Number(/VmRSS:\s*(\d+)/.exec(status)?.[1]) / 1024, 0);
}

await page.evaluate(async () => {
    const own = /** @type {Globals} */ (globalThis);
    own.scene = new own.LeaferUI.Leafer({ view: window, fill: 'white' });
    own.world = new own.LeaferUI.Group({ scale: 0.075 });
    own.scene.add(own.world);
    own.readBack = () => void own.scene.canvas.context.getImageData(0, 0, 900, 900);
    await new Promise(done => own.scene.waitViewReady(() => done(undefined)));
});

const before = await residentMegabytes();
report('open, ms', await page.evaluate(async () => {
    const own = /** @type {Globals} */ (globalThis);
    const { Group, Rect, RenderEvent } = own.LeaferUI;
    const start = performance.now();
    for (let block = 0; block < 100; block++) {
        const group = new Group({ x: block % 10 * 1200, y: Math.floor(block / 10) * 1200 });
        const fills = Array.from({ length: 100 }, (_, column) => `rgb(${column * 2},${block * 2},160)`);
        for (let cell = 0; cell < 10000; cell++) {
            const column = cell % 100;
            own.moved = new Rect({ x: column * 12, y: Math.floor(cell / 100) * 12, width: 10, height: 10, fill: fills[column] });
            group.add(own.moved);
        }
        own.world.add(group);
    }
    await new Promise(done => own.scene.once(RenderEvent.END, () => done(own.readBack())));
    own.scene.pick({ x: 11993 * 0.075, y: 11993 * 0.075 });
    return performance.now() - start;
}));
report('memory, MB', await residentMegabytes() - before);

report('drag, ms', await page.evaluate(() => {
    const own = /** @type {Globals} */ (globalThis);
    const start = performance.now();
    for (let step = 1; step <= 10; step++) {
        own.moved.x = 1188 - step * 40;
        own.scene.renderer.render();
        own.readBack();
    }
    return (performance.now() - start) / 10;
}));

report('pick, ms', await page.evaluate(() => {
    const own = /** @type {Globals} */ (globalThis);
    const start = performance.now();
    for (let i = 0; i < 1000; i++) {
        const at = { x: (i * 7919 % 1000 * 12 + 5) * 0.075, y: (i * 104729 % 999 * 12 + 5) * 0.075 };
        if (!own.scene.pick(at).target) throw new Error('a pick missed');
    }
    return (performance.now() - start) / 1000;
}));
await browser.close();
