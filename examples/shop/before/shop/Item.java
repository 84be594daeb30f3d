package shop;

public class Item {
    final int price;
    int qty;

    public Item(int price, int qty) {
        this.price = price;
        this.qty = qty;
    }

    public void addOne() {
        qty++;
    }
}
