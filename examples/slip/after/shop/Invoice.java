package shop;

public class Invoice {
    private int rate = 20;

    public int total(int[] prices) {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        addTax(sum);
        return sum;
    }

    private void addTax(int sum) {
        int tax = sum * rate / 100;
        sum += tax;
    }
}
