var imported = (self.imported || '') + 'é';
