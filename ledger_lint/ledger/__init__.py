"""The file formats: parsing with positions, schemas, hashes, levels and splices."""
