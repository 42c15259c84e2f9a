// Presses keys in one task of the page's event loop, so no extension can answer between them.
async (keys) => {
  const codes = { Backspace: 8, Tab: 9, Enter: 13, ArrowRight: 39 };
  const input = document.activeElement;
  for (const chord of keys) {
    const name = chord.replace("Control+", "");
    for (const key of name in codes ? [name] : name) {
      const options = { key, code: key, keyCode: codes[key] ?? 0, ctrlKey: name !== chord };
      const isUnbound = input.dispatchEvent(
        new KeyboardEvent("keydown", { ...options, bubbles: true, cancelable: true }),
      );
      if (isUnbound && key === "Enter") {
        input.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertParagraph" }));
      } else if (isUnbound) {
        const { selectionStart, selectionEnd } = input.editContext;
        const cursor = selectionStart + key.length;
        input.editContext.dispatchEvent(
          new TextUpdateEvent("textupdate", {
            text: key,
            updateRangeStart: selectionStart,
            updateRangeEnd: selectionEnd,
            selectionStart: cursor,
            selectionEnd: cursor,
          }),
        );
      }
      // Promises settle between real keys too.
      for (let turn = 0; turn < 100; turn++) await null;
    }
  }
}
