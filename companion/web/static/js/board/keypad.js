import { useState } from "preact/hooks";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { t } from "../ui/language.js";

const MOST_DIGITS = 3;

/** Takes a guess, or the secret. The secret is never put into the page, and not even its length shows. */
export function Keypad() {
  const { state, act } = useTable();
  const [digits, setDigits] = useState("");
  const { secret, guess } = state.legal;
  const legal = secret ?? guess;
  if (!legal) return null;
  const keys = [..."1234567890"].map(
    (digit) =>
      html`<${Button} shortcut=${digit} onTap=${() => setDigits((digits + digit).slice(0, MOST_DIGITS))}>${digit}<//>`,
  );
  const send = () => {
    act({ do: secret ? "secret" : "guess", number: Number(digits) });
    setDigits("");
  };
  const typed = secret ? "•••" : digits;
  return html`
    <div class=${classes("keypad", secret && "secret")} data-repeats>
      <div class="digits">${keys}</div>
      <div class="bar">
        <${Button} icon="back" label=${t("Delete")} shortcut="Backspace" onTap=${() => setDigits(digits.slice(0, -1))} />
        <p class="typed">${digits ? typed : html`<small class="hint">${legal.min} ${t("to")} ${legal.max}</small>`}</p>
        <${Button} class="gold" shortcut="Enter" disabled=${!digits} onTap=${send}>${secret ? t("Set secret") : t("Guess")}<//>
      </div>
    </div>`;
}
