// Small helpers for the page. Text only ever enters it as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

/** @param {string} id */
export function inputById(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialogById(id) {
    return /** @type {HTMLDialogElement} */ (byId(id));
}

/** @param {string} id */
export function canvasById(id) {
    return /** @type {HTMLCanvasElement} */ (byId(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/** Text in a camp's colour, after its shape. @param {string} camp @param {string} text */
export function emblem(camp, text) {
    return element('span', `emblem ${camp}`, text);
}

/** Leaves the page alone if the text is the same. @param {Element} target @param {unknown} text */
export function setText(target, text) {
    if (target.textContent !== String(text)) target.textContent = String(text);
}

/** @param {Element} button @param {boolean} isPressed */
export function setPressed(button, isPressed) {
    button.setAttribute('aria-pressed', String(isPressed));
}

/** How full a bar is. @param {HTMLElement} bar @param {number} share */
export function setShare(bar, share) {
    bar.style.setProperty('--share', `${Math.round(share * 100)}%`);
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
    byId(id).addEventListener('click', action);
}

/**
 * Acts as soon as it is pressed, because a second finger's tap makes no click.
 * @param {HTMLElement} button @param {() => void} action
 */
export function onPress(button, action) {
    button.addEventListener('pointerdown', (event) => {
        if (event.button === 0 && !button.matches(':disabled')) action();
    });
    button.addEventListener('click', (event) => {
        const isByKey = event.detail === 0;
        if (isByKey) action();
    });
}

/**
 * Adds a line that goes away after a while, or when newer ones push it out.
 * @param {HTMLElement} list @param {HTMLElement} line @param {number} maxLines
 * @param {number} seconds
 */
export function addPassingLine(list, line, maxLines, seconds) {
    list.append(line);
    if (list.children.length > maxLines) list.firstElementChild?.remove();
    setTimeout(() => line.remove(), seconds * 1000);
}

/** @param {string} word */
export function capitalised(word) {
    return word.charAt(0).toUpperCase() + word.slice(1);
}
