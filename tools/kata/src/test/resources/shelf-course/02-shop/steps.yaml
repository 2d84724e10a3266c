title: A shop
packages: [shop]
demo: dev.poolcraft.shop.ShopDemo
steps:
  - id: "02.1"
    title: Price
    test: dev.poolcraft.shop.Step02_01_PriceTest
    gaps: ["Shop#price"]
