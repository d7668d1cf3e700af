// Runs before the page's own scripts, and notes what may still change the page without a request. The page can
// tamper with this, but only changes how long it is waited for.
(() => {
    const timers = new Map();
    let hasBackgroundWork = false;
    const watch = (name, trap, note) => {
        if (window[name]) {
            window[name] = new Proxy(window[name], {
                [trap](...call) {
                    const result = Reflect[trap](...call);
                    note(result, call[trap === 'apply' ? 2 : 1]);
                    return result;
                },
            });
        }
    };
    const due = delay => performance.now() + (Number(delay) || 0);
    // A timer that sends the visitor on is waited for even on a page that looks finished.
    const leaves = (code, delay) =>
        delay <= 6500 && /\blocation((\.href)?\s*=[^=]|\.replace\(|\.assign\()/.test(String(code).slice(0, 500));
    watch('setTimeout', 'apply', (id, [code, delay]) =>
        timers.set(id, { at: due(delay), leaves: leaves(code, delay) }));
    watch('setInterval', 'apply', (id, [, delay]) => timers.set(id, { at: due(delay), repeats: true }));
    for (const name of ['clearTimeout', 'clearInterval'])
        watch(name, 'apply', (_, [id]) => timers.delete(id));
    for (const name of ['Worker', 'WebSocket', 'EventSource'])
        watch(name, 'construct', () => { hasBackgroundWork = true; });

    // A visitor stays on a page that opens a mail program, while our browser would show that it is blocked.
    window.navigation?.addEventListener('navigate', event => {
        if (/^(mailto|s?news):/.test(event.destination.url))
            event.preventDefault();
    });

    // Says whether a single timer fires within `once` ms, or any other work goes on within `any` ms. With
    // `mayLeave`, so does any timer that sends the visitor on.
    Object.defineProperty(window, Symbol.for('BatchFetch'), {
        value: (once, any, mayLeave) => {
            const now = performance.now();
            let isWaiting = hasBackgroundWork && any > 0;
            for (const [id, { at, repeats, leaves }] of timers) {
                if (!repeats && at < now - 100)
                    timers.delete(id);
                else if (repeats ? any > 0 && at < now + any : (leaves && mayLeave) || (once > 0 && at < now + once))
                    isWaiting = true;
            }
            return isWaiting;
        },
    });
})();
