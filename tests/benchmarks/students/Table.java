import java.util.*;

/** Crazy Eights in a beginner's manner: strings for cards, a Stack for the discards, and one long method. */
public class Table {
    static final String TEST = "QH 7H JC 9D 8S 4C JD AH 10D 4S 5H QC 3D AD KC KD 2S 3C 6S QD 5C 7S 6D 3S AS KH 10H 6C "
        + "2D QS 8C 8D 2C 9H 6H 4H 2H 7D 8H 10C JS 5S 9C KS 3H AC 9S JH 4D 5D 10S 7C";
    static LinkedList<String> deck = new LinkedList<>();
    static Stack<String> discards = new Stack<>();
    static HashMap<Integer, ArrayList<String>> hands = new HashMap<>();
    static int player = 1, count = 0;

    static String rank(String card) { return card.substring(0, card.length() - 1); }
    static char suit(String card) { return card.charAt(card.length() - 1); }

    static void status() {
        System.out.printf("Player %d, your turn.%n", player);
        System.out.println("Your cards are " + String.join(" ", hands.get(player)));
        System.out.println("The top discard is " + discards.peek());
    }

    public static void main(String[] args) {
        System.out.println("Welcome to CrazyEights.  Enter commands.  Type 'exit' to end.");
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String[] words = in.nextLine().trim().split("\\s+");
            switch (words[0]) {
                case "exit":
                    System.exit(0);
                case "start-game":
                    int n = Integer.parseInt(words[1]);
                    if (n < 2 || n > 4) {
                        System.out.println("Incorrect number of players, must be between 2 and 4.");
                        break;
                    }
                    count = n;
                    player = 1;
                    deck.clear();
                    discards.clear();
                    if (words.length > 2 && words[2].equals("testDeck")) deck.addAll(Arrays.asList(TEST.split(" ")));
                    else for (char s : "HDCS".toCharArray())
                        for (String r : "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ")) deck.add(r + s);
                    if (words.length < 4 || Boolean.parseBoolean(words[3])) Collections.shuffle(deck);
                    for (int p = 1; p <= n; p++) hands.put(p, new ArrayList<>());
                    for (int i = 0; i < 7 * n; i++) hands.get(i % n + 1).add(deck.poll());
                    discards.push(deck.poll());
                    System.out.println("Cards dealt.");
                    status();
                    break;
                case "draw-card":
                    if (deck.isEmpty()) {
                        String top = discards.pop();
                        deck.addAll(discards);
                        discards.clear();
                        discards.push(top);
                        Collections.shuffle(deck);
                    }
                    String drawn = deck.poll();
                    hands.get(player).add(drawn);
                    System.out.println("Card " + drawn + " was drawn.");
                    status();
                    break;
                case "play-card":
                    String card = words[1], up = discards.peek();
                    if (!hands.get(player).contains(card)
                            || !(rank(card).equals("8") || rank(card).equals(rank(up)) || suit(card) == suit(up))) {
                        System.out.println("Card was not valid for play. Please try again.");
                        status();
                        break;
                    }
                    hands.get(player).remove(card);
                    discards.push(card);
                    if (hands.get(player).isEmpty()) {
                        System.out.println("Player " + player + " wins!");
                        count = 0;
                        break;
                    }
                    System.out.println("Card " + card + " played.");
                    player = player == count ? 1 : player + 1;
                    status();
                    break;
                default:
                    System.out.println("Unknown command " + words[0]);
                    if (count > 0) status();
            }
        }
    }
}
