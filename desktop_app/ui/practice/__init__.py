"""The Practice page, and the fight window as it is for a lesson, a puzzle or a bout."""
