import { wordsOfName } from "../parse/languages.ts";

// What a column's name says of it. A name only ever confirms what the values already allow.

const says = (words: RegExp) => (name: string) => wordsOfName(name).some((word) => words.test(word));

export const namesId = says(/^(?:id|ids|uid|uuid|guid|key|pk|identifier|identifiant|identificador|kennung)$/);

export const namesCode = (name: string): boolean =>
  namesId(name) ||
  /#$|^#$|n[°º]/i.test(name) ||
  says(
    /^(?:cod|codigo|codice|kod|kode|no|nr|nro|num|numero|ref|sku|fips|siren|siret|cnpj|cpf|nif|account)$|code$|nummer$|schlussel$/,
  )(name);

export const namesPostcode = (name: string): boolean =>
  says(/^(?:zip|zipcode|postal|postcode|postalcode|plz|postleitzahl|cp|cap|cep|psc|postnummer|postnr)$/)(
    name,
  );

export const namesPhone = says(/phone|^(?:tel|fax|mobile?|handy|celular)$|^telef/);

export const namesLatitude = says(/^(?:lat|latitud(?:e|ine)?|breite(?:ngrad)?)$/);

export const namesLongitude = (name: string): boolean =>
  says(/^(?:lon|lng|longitud(?:e|ine)?|langengrad)$/)(name) || wordsOfName(name).at(-1) === "long";

export const namesLastChange = says(
  /^(?:modif|updat|lastupd|changed|edited|alterac|atualiz|actualiz|aggiorn|aktualis|geandert|gewijzigd|maj$)/,
);

export const namesEnd = says(
  /^(?:end|ends|ende|fin|fim|fine|einde|until|bis|hasta|due|deadline|termino)$|^(?:expir|venc|scaden|ultimaz|echean|ablauf|matur)/,
);

export const namesBirth = says(
  /^(?:dob|born|birth(?:day|date)?)$|^(?:geb(?:urt|oren|oorte)|nacim|nasci|naissance)/,
);
