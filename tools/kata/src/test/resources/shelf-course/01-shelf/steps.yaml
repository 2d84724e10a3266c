title: A shelf
packages: [shelf]
demo: dev.poolcraft.shelf.ShelfDemo
steps:
  - id: "01.1"
    title: Add a book
    test: dev.poolcraft.shelf.Step01_01_AddTest
    gaps: ["Shelf#add(String)", "Shelf.Label#Label"]
  - id: "01.2"
    title: List the books
    test: dev.poolcraft.shelf.Step01_02_ListTest
    gaps: ["Shelf#list"]
