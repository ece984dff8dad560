/**
 * Keys, text, the clipboard and the focus. While the game wants text, an invisible field at its caret
 * has the focus: only a field gets an input method, or a phone's keyboard.
 */
class Keys {
  /** What the field holds at rest, so that a phone's Backspace has something to delete. */
  static PADDING = '    ';
  static IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

  /** @param {Display} display @param {Send} send */
  constructor(display, send) {
    this.display = display;
    this.send = send;
    this.field = display.root.appendChild(Object.assign(document.createElement('input'), {
      className: 'cadence-field', tabIndex: -1, autocomplete: 'off', autocapitalize: 'off',
      spellcheck: false,
    }));
    this.field.setAttribute('autocorrect', 'off');
    this.field.setAttribute('aria-label', 'Text for the game');
    this.wantsText = false;
    this.hasRaisedKeyboard = false;
    this.isComposing = false;
    /** The part of the field's text that the game has been told of. */
    this.told = '';
    /** A page may read the clipboard only as the player pastes. */
    this.clipboard = '';
    this.warnedOfCopy = false;
    /** @type {Set<string>} */
    this.held = new Set();
    /** @type {Map<string, string>} */
    this.layout = new Map();
  }

  /** The CE_MODIFIER_ bits. Command stands for Ctrl. @param {KeyboardEvent | MouseEvent} event */
  static modifiers({shiftKey, ctrlKey, altKey, metaKey}) {
    return +shiftKey | +ctrlKey << 1 | +altKey << 2 | +metaKey << (Keys.IS_APPLE ? 1 : 3);
  }

  /** Reloading, zooming, tabs, the tools and pasting. @param {KeyboardEvent} event */
  static isForBrowser({key, ctrlKey, metaKey, shiftKey}) {
    return /^F(5|6|11|12)$/.test(key) || (shiftKey && key === 'Insert') ||
      ((ctrlKey || metaKey) && (shiftKey ? /^[ijrtv+]$/i : /^([lnqrtvw+=0-]|Tab)$/i).test(key));
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    for (const element of [this.display.canvas, this.field]) {
      const target = /** @type {HTMLElement} */ (element);
      target.addEventListener('keydown', event => this.onKey(event, true), {signal});
      target.addEventListener('keyup', event => this.onKey(event, false), {signal});
      target.addEventListener('focus', () => this.tellFocus(target), {signal});
      target.addEventListener('blur', event => this.tellFocus(event.relatedTarget), {signal});
    }
    document.addEventListener('paste', event => {
      if (!this.owns(document.activeElement)) return;
      event.preventDefault();
      this.clipboard = event.clipboardData?.getData('text/plain') ?? '';
    }, {signal});
    this.field.addEventListener('compositionstart', () => void (this.isComposing = true), {signal});
    this.field.addEventListener('compositionend', () => this.endComposition(), {signal});
    this.field.addEventListener('input', () => this.onInput(), {signal});
    this.focus();
    this.checkFocus();
    navigator.keyboard?.getLayoutMap().then(
      map => map.forEach((label, code) => this.learn(code, label)), () => {});
  }

  /** @param {EventTarget | null} element */
  owns(element) {
    return element === this.display.canvas || element === this.field;
  }

  focus() {
    (this.wantsText ? this.field : this.display.canvas).focus({preventScroll: true});
  }

  /** @param {EventTarget | null} element That has the focus, or is getting it. */
  tellFocus(element) {
    const has = this.owns(element) && !document.hidden;
    if (!has) {
      this.held.clear();
      this.hasRaisedKeyboard = false;
    }
    this.send('focus', [+has]);
  }

  checkFocus() {
    this.tellFocus(document.hasFocus() ? document.activeElement : null);
  }

  /** @param {string} code @param {string} label */
  learn(code, label) {
    if ([...label].length !== 1 || /^(Numpad|Space)/.test(code) || this.layout.get(code) === label)
      return;
    this.layout.set(code, label);
    this.send('layout', [label.codePointAt(0) ?? 0], code);
  }

  /** @param {KeyboardEvent} event @param {boolean} down */
  onKey(event, down) {
    // A phone's keys have no place. 229 is a key that an input method has used.
    const code = event.code || event.key, modifiers = Keys.modifiers(event);
    if (down ? event.isComposing || event.keyCode === 229 : !this.held.has(code)) return;
    const isAltGraph = event.getModifierState('AltGraph') || (event.ctrlKey && event.altKey);
    const isShortcut = event.ctrlKey || event.metaKey || (event.altKey && !Keys.IS_APPLE);
    const types = (isAltGraph || !isShortcut) && ([...event.key].length === 1 || event.key === 'Dead');
    if (down && !modifiers && !isAltGraph) this.learn(code, event.key.toLowerCase());
    if (down) this.held.add(code);
    else this.held.delete(code);
    this.send('key', [+down, +event.repeat, modifiers], code);

    // macOS tells of no key that is let go while Command is down.
    if (!down && event.key === 'Meta' && Keys.IS_APPLE) {
      for (const other of this.held) this.send('key', [0, 0, modifiers], other);
      this.held.clear();
    }
    if (types && event.target === this.field) return;
    if (down && types && event.key !== 'Dead') this.send('text', [], event.key);
    if (!Keys.isForBrowser(event)) event.preventDefault();
  }

  resetField() {
    this.field.value = this.told = Keys.PADDING;
    this.field.setSelectionRange(this.told.length, this.told.length);
  }

  /** How much of the field's start is as the game knows it, in whole characters. */
  countKept() {
    let kept = 0;
    for (const character of this.told) {
      if (!this.field.value.startsWith(character, kept)) break;
      kept += character.length;
    }
    return kept;
  }

  /** A phone's keyboard edits the field without keys, so what changed is worked out. */
  tellEdit() {
    const kept = this.countKept(), added = this.field.value.slice(kept);
    for (const _ of this.told.slice(kept)) {
      this.send('key', [1, 0, 0], 'Backspace');
      this.send('key', [0, 0, 0], 'Backspace');
    }
    if (added) this.send('text', [], added);
    this.told = this.field.value;
  }

  onInput() {
    if (!this.isComposing) {
      this.tellEdit();
      this.resetField();
      return;
    }
    const {value, selectionStart, selectionEnd} = this.field, kept = this.countKept();
    /** @param {number | null} end */
    const bytes = end => new TextEncoder().encode(value.slice(kept, end ?? value.length)).length;
    this.send('composition', [bytes(selectionStart), bytes(selectionEnd)], value.slice(kept));
  }

  /** The field keeps its text, since a change would end a composition that follows at once. */
  endComposition() {
    if (!this.isComposing) return;
    this.isComposing = false;
    this.send('composition', [0, 0]);
    this.tellEdit();
  }

  /**
   * @param {string} kind Empty if the game wants no text.
   * @param {number} x @param {number} y @param {number} height The caret, in pixels.
   */
  setTextInput(kind, x, y, height) {
    const changes = this.wantsText !== !!kind;
    this.wantsText = !!kind;
    if (kind) {
      const {left, top, zoom} = this.display.locate(), box = this.display.root.getBoundingClientRect();
      const type = kind === 'password' ? 'password' : 'text';
      if (this.field.type !== type) this.field.type = type;
      this.field.inputMode = kind === 'number' ? 'decimal' : 'text';
      this.field.enterKeyHint = kind === 'lines' ? 'enter' : 'done';
      Object.assign(this.field.style, {
        left: `${left - box.left + x * zoom}px`, top: `${top - box.top + y * zoom}px`,
        height: `${height * zoom}px`,
      });
    }
    if (!changes) return;
    if (this.isComposing) this.send('composition', [0, 0]);
    this.isComposing = this.hasRaisedKeyboard = false;
    this.resetField();
    if (this.owns(document.activeElement)) this.focus();
  }

  /** Within a touch's own event. Safari wants the field to get the focus anew there. */
  raiseKeyboard() {
    if (!this.wantsText || this.hasRaisedKeyboard) return;
    this.hasRaisedKeyboard = true;
    this.display.canvas.focus({preventScroll: true});
    this.focus();
  }

  /** @param {string} text */
  copy(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(error => {
      if (!this.warnedOfCopy) console.warn(`cadence: warning: the text was copied only within the game: ${error}`);
      this.warnedOfCopy = true;
    });
  }
}
