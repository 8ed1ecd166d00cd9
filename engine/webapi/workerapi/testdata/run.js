self.throws = (...calls) => calls.map(call => { try { call(); return 'ok' } catch (e) { return e.name } });
onmessage = async e => postMessage(await eval(e.data)());
