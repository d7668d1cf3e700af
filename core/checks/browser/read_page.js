// Runs in a world of its own, which the page's scripts cannot change. Returns what a visitor sees of the page, and
// up to `maxLength` characters of its HTML. That has the content of open shadow trees, and no text that styles hide.
maxLength => {
    const voids = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
    const escaped = text => text.replace(/[&<"]/g, c => `&#${c.charCodeAt(0)};`);
    const parts = [];
    let length = 0;
    let text = '';
    let hasMedia = false;
    const add = part => {
        length += part.length;
        if (maxLength > 0)
            parts.push(part);
    };
    const childrenOf = element => {
        const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
        return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
    };
    // A form's fields take the place of its properties with the same names.
    const { getAttributeNames, getAttribute } = Element.prototype;
    const nameOf = Object.getOwnPropertyDescriptor(Element.prototype, 'localName').get;

    const walk = (element, isDisplayed) => {
        let name = nameOf.call(element);
        if (name === 'noscript' || (maxLength > 0 && length > maxLength))
            return;
        const style = isDisplayed ? getComputedStyle(element) : null;
        isDisplayed &&= style.display !== 'none';
        const isVisible = isDisplayed && style.visibility === 'visible';
        hasMedia ||= isVisible && /^(img|svg|canvas|video|audio|i?frame|embed|object|input|textarea)$/.test(name);
        if (!isVisible && /^h[1-6]$/.test(name))
            name = 'div';
        const attributes = maxLength > 0 ? getAttributeNames.call(element) : [];
        add(`<${name}${attributes.map(each => ` ${each}="${escaped(getAttribute.call(element, each))}"`).join('')}>`);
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
                    add(`<!--${child.data.replaceAll('>', '&gt;')}-->`);
            } else if (name === 'script' || name === 'style') {
                add(child.data.replace(/<(?=\/script|\/style|!--)/gi, '<\\'));
            } else if (isVisible || name === 'title') {
                add(escaped(child.data));
                if (isVisible && name !== 'title' && text.length < 2000)
                    text += child.data.replace(/\s+/g, ' ').trim();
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
