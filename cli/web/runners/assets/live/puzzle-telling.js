// The line over a board, which says what is happening in a picture and a few words, and can read them aloud.

export class Telling {
  constructor(root) {
    this.root = root;
  }

  /** The mood is "good", "bad" or "hint", and colours the picture. */
  say({ picture, words, more }, mood = "") {
    this.root.dataset.mood = mood;
    this.root.querySelector(".picture use").setAttribute("href", `#sign-${picture}`);
    this.#write("b", words);
    this.#write("small", more ?? "");
  }

  // Only a voice on the device itself will do, since the table has no internet.
  speak() {
    if (!window.speechSynthesis) return;
    const speech = new SpeechSynthesisUtterance(this.root.querySelector("b").textContent);
    speech.lang = "en";
    speech.voice = speechSynthesis.getVoices().find((it) => it.localService && it.lang.startsWith("en")) ?? null;
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  }

  // A screen reader would say the same words again.
  #write(tag, text) {
    const place = this.root.querySelector(`p ${tag}`);
    if (place.textContent !== text) place.textContent = text;
  }
}
