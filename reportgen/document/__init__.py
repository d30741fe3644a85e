"""An analysis as a document of plain blocks, which every format is written from."""
