// What the browser keeps between visits. Its settings may forbid that, and the page then does
// without.

export function readStored(name, store = "localStorage") {
  try {
    return window[store].getItem(name);
  } catch (error) {
    return null;
  }
}

export function writeStored(name, text, store = "localStorage") {
  try {
    if (text) window[store].setItem(name, text);
    else window[store].removeItem(name);
  } catch (error) {
    // it then lasts as long as the page
  }
}

// These outlast a reload, and are this tab's alone.
export const readStoredForTab = (name) => readStored(name, "sessionStorage");
export const writeStoredForTab = (name, text) => writeStored(name, text, "sessionStorage");

const settled = (asked) =>
  new Promise((resolve, reject) =>
    Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject }),
  );

async function withFiles(use) {
  try {
    const opening = indexedDB.open("crokinole", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await settled(opening);
    return await settled(
      use(database.transaction("files", "readwrite").objectStore("files")),
    ).finally(() => database.close());
  } catch (error) {
    return null;
  }
}

// It takes the place of all files but the one called `spared`. It is kept as bytes, since a picked
// file may be gone by the next visit.
export async function storeFile(name, file, spared) {
  const bytes = await file.arrayBuffer().catch(() => null);
  await withFiles((files) => {
    const stored = files.getAllKeys();
    stored.onsuccess = () =>
      stored.result
        .filter((old) => old !== name && old !== spared)
        .forEach((old) => files.delete(old));
    return files.put(bytes, name);
  });
}

export async function storedFile(name) {
  const bytes = await withFiles((files) => files.get(name));
  return bytes && new Blob([bytes]);
}

export const deleteStoredFile = (name) => withFiles((files) => files.delete(name));
