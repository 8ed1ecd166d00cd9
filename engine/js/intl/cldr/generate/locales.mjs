// A locale added here also goes into Find, in ../cldr.go.
export const locales = "en-US en-GB en-IN zh-CN zh-TW es-ES es-MX ja de fr pt-BR ru ko it nl pl tr ar hi id".split(" ");
