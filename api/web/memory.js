// What outlasts a reload. Text goes only into sessionStorage, which ends with its tab.

// remembered is like a Map of JSON values, kept in one of the browser's storages under a name.
export function remembered(storage, name) {
  const overflow = new Map(); // what the storage had no room for
  return {
    get: (key) => overflow.get(key) ?? JSON.parse(storage.getItem(`${name} ${key}`)) ?? undefined,
    set(key, value) {
      this.delete(key);
      try {
        storage.setItem(`${name} ${key}`, JSON.stringify(value));
      } catch {
        overflow.set(key, value);
      }
    },
    delete(key) {
      overflow.delete(key);
      storage.removeItem(`${name} ${key}`);
    },
  };
}
