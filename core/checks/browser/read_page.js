// Runs in a world of its own, which the page's scripts cannot change. Returns what a visitor sees of the page, and
// up to `maxLength` characters of its HTML. That has the content of open shadow trees, and marks the text that styles
// hide for HtmlParser.
maxLength => {
    const voids = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
    const entities = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };
    const escaped = (text, special = /[&<]/g) => text.replace(special, c => entities[c]);
    const comment = text => `<!--${text.replace(/(^-?|--!?)>/g, '$1&gt;')}-->`;
    const parts = [];
    let length = 0;
    let text = '';
    let hasMedia = false;
    const add = part => {
        length += part.length;
        if (maxLength > 0)
            parts.push(part);
    };
    // A form's fields take the place of its properties with the same names.
    const { getAttributeNames, getAttribute } = Element.prototype;
    const getter = (type, name) => Object.getOwnPropertyDescriptor(type.prototype, name).get;
    const nameOf = getter(Element, 'localName');
    const shadowOf = getter(Element, 'shadowRoot');
    const nodesOf = getter(Node, 'childNodes');
    const childrenOf = element => {
        const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
        return assigned.length > 0 ? assigned : nodesOf.call(shadowOf.call(element) ?? element);
    };

    const walk = (element, isDisplayed) => {
        let name = nameOf.call(element);
        if (maxLength > 0 && length > maxLength)
            return;
        const style = isDisplayed ? getComputedStyle(element) : null;
        isDisplayed &&= style.display !== 'none';
        const isVisible = isDisplayed && style.visibility === 'visible';
        hasMedia ||= isVisible && /^(img|svg|canvas|video|audio|i?frame|embed|object|input|textarea)$/.test(name);
        if (!isVisible && /^h[1-6]$/.test(name))
            name = 'div';
        const attributes = maxLength > 0 ? getAttributeNames.call(element) : [];
        const written = each => ` ${each}="${escaped(getAttribute.call(element, each), /[&"]/g)}"`;
        add(`<${name}${attributes.map(written).join('')}>`);
        if (voids.test(name))
            return;
        // The checks know no canvas, since without scripts it is blank.
        if (name === 'canvas' && isVisible)
            add('<svg></svg>');
        for (const child of childrenOf(element)) {
            if (child instanceof Element) {
                walk(child, isDisplayed);
            } else if (!(child instanceof Text)) {
                if (child instanceof Comment)
                    add(comment(child.data));
            } else if (name === 'noscript') {
                add(comment(child.data));
            } else if (name === 'script' || name === 'style') {
                add(child.data.replace(/<(?=\/script|\/style|!--)/gi, '<\\'));
            } else if (isVisible || name === 'title') {
                add(escaped(child.data));
                if (isVisible && name !== 'title' && text.length < 2000)
                    text += child.data.replace(/\s+/g, ' ').trim();
            } else if (name !== 'textarea') {
                add((child.data.trim() ? '<batchfetch-hidden>' : '') + escaped(child.data));
            }
        }
        add(`</${name}>`);
    };
    if (document.documentElement)
        walk(document.documentElement, true);
    const html = parts.join('');
    return {
        html: html.slice(0, maxLength),
        isTruncated: html.length > maxLength,
        text: text.slice(0, 2000),
        title: String(document.title).slice(0, 1000),
        hasMedia,
        hasScripts: document.scripts.length > 0,
    };
}
