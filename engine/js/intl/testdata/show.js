// Writes the outcome of an expression on one line: JSON, with parts shortened, or an error's name.
(source) => {
  try {
    const value = (0, eval)(source);
    return JSON.stringify(value?.[0]?.type ? value.map((part) => Object.values(part).join(":")).join("|") : value) ?? "undefined";
  } catch (error) {
    return error.name;
  }
}
