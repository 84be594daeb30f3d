package shop;

public class Item {
    final int price;
    int quantity;

    public Item(int price, int quantity) {
        this.price = price;
        this.quantity = quantity;
    }

    public void addOne() {
        quantity++;
    }
}
